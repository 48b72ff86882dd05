format: 1
game: durak
cases:
  - name: The bottom card shows trumps to all, and the lowest trump attacks
    given: {players: 2}
    chance:
      - shuffle: [7_of_clubs, 7_of_diamonds, 7_of_spades, 7_of_hearts, 8_of_clubs, 8_of_diamonds,
                  6_of_clubs, 6_of_diamonds, 6_of_spades, 6_of_hearts, 9_of_clubs, 9_of_diamonds]
    expect: {actor: p2, that: [bottom(deck).face_up, trumps is bottom(deck).suit, count(cards) is 36]}
  - name: A higher card of the suit beats, and so does any trump
    given: &bout
      set: {attacker: p1, trumps: spades}
      zones:
        p1.hand: [9_of_hearts, 10_of_clubs, ace_of_clubs]
        p2.hand: [8_of_hearts, 10_of_hearts, 6_of_spades, king_of_clubs]
        p3.hand: [9_of_clubs, 7_of_diamonds]
        deck: [queen_of_diamonds]
      play: bout
    moves: [attack with 9♥]
    expect: {moves: [beat it with 10♥, beat it with 6♠, give up]}
  - name: The attacker may throw in first, and only a rank that is on the table
    given: *bout
    moves: [attack with 9♥, beat it with 10♥]
    expect: {actor: p1, moves: [throw in 10♣, pass]}
  - name: After a pass, the third player may throw in, and then the attacker again
    given: *bout
    moves: [attack with 9♥, beat it with 10♥, pass, throw in 9♣, beat it with K♣]
    expect: {actor: p1, moves: [throw in 10♣, pass]}
  - name: A defence that holds is discarded, the attacker draws first, and the defender attacks
    given: *bout
    moves: [attack with 9♥, beat it with 10♥, pass, pass]
    expect:
      zones: {discard: [9_of_hearts, 10_of_hearts]}
      that: [queen_of_diamonds in p1.hand, attacker is p2]
  - name: More can be thrown in after giving up, and the defender loses the turn
    given: *bout
    moves: [attack with 9♥, give up, throw in 9♣]
    expect: {that: [count(p2.hand) is 6, 9_of_clubs in p2.hand, attacker is p3]}
  - name: No more attacks than the defender had cards
    given:
      set: {attacker: p1, trumps: spades}
      zones: {p1.hand: [9_of_hearts, 9_of_clubs], p2.hand: [6_of_hearts], p3.hand: [7_of_clubs], deck: []}
      play: bout
    moves: [attack with 9♥, give up]
    expect: {over: true, zones: {p1.hand: [9_of_clubs]}}
  - name: The last one holding cards is the only loser
    given: &ending
      set: {attacker: p1, trumps: spades}
      zones: {p1.hand: [9_of_hearts], p2.hand: [], p3.hand: [10_of_hearts], deck: []}
      play: {while: count(players where not out) > 1, do: bout}
    moves: [attack with 9♥, give up]
    expect: {winners: [p1, p2]}
  - name: If the last two go out together, nobody loses
    given: *ending
    moves: [attack with 9♥, beat it with 10♥]
    expect: {winners: [p1, p2, p3]}
