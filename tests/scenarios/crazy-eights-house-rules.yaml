format: 1
game: crazy-eights
with: [draw-twos, skip-and-reverse, draw-until-playable, sevens-swap-hands]
about: All four house rules, stacked.
cases:
  - name: After a two, one plays another two or draws
    given: &twos
      players: 3
      zones:
        discard: [5_of_hearts]
        p1.hand: [2_of_hearts, 9_of_spades]
        p2.hand: [2_of_clubs, 3_of_hearts, 8_of_clubs]
        p3.hand: [4_of_clubs]
      set: &start {dealer: p3, suit_to_follow: hearts}
      play: take_turns
    moves: [play 2♥]
    expect: {moves: [play 2♣, take the penalty]}
  - name: Twos add up, and drawing ends the turn
    given: *twos
    moves: [play 2♥, play 2♣, take the penalty]
    expect: {actor: p1, that: [count(p3.hand) is 5, cards_owed is 0]}
  - name: A penalty takes what there is when stock and discards run out
    given:
      players: 3
      zones: {deck: [], discard: [5_of_hearts], p1.hand: [2_of_hearts, 9_of_spades], p2.hand: [4_of_clubs], p3.hand: [6_of_clubs]}
      set: *start
      play: take_turns
    moves: [play 2♥, take the penalty]
    expect: {zones: {p2.hand: [4_of_clubs, 5_of_hearts], discard: [2_of_hearts]}}
  - name: A queen skips the next player
    given: &pictures
      players: 4
      zones:
        discard: [5_of_hearts]
        p1.hand: [queen_of_hearts, ace_of_hearts, 9_of_spades]
        p2.hand: [4_of_clubs]
        p3.hand: [6_of_clubs]
        p4.hand: [queen_of_spades, ace_of_spades, 7_of_clubs]
      set: {dealer: p4, suit_to_follow: hearts}
      play: take_turns
    moves: [play Q♥]
    expect: {actor: p3}
  - name: An ace reverses play
    given: *pictures
    moves: [play A♥]
    expect: {actor: p4}
  - name: A second ace turns it back
    given: *pictures
    moves: [play A♥, play A♠]
    expect: {actor: p1}
  - name: One draws until a card can be played, and then plays it
    given:
      players: 3
      zones:
        deck: [4_of_clubs, 6_of_clubs, king_of_hearts, 3_of_hearts]
        discard: [5_of_hearts]
        p1.hand: [9_of_spades]
        p2.hand: [4_of_spades]
        p3.hand: [6_of_spades]
      set: *start
      play: take_turns
    moves: [draw until playable]
    expect: {actor: p1, moves: [play K♥], zones: {deck: [3_of_hearts]}}
  - name: Drawing stops when nothing is left
    given:
      players: 3
      zones: {deck: [4_of_clubs], discard: [5_of_hearts], p1.hand: [9_of_spades], p2.hand: [4_of_spades], p3.hand: [6_of_spades]}
      set: *start
      play: take_turns
    moves: [draw until playable]
    expect: {actor: p2, moves: [pass]}
  - name: A seven swaps hands, and only those two know both
    given:
      players: 3
      zones: {discard: [5_of_hearts], p1.hand: [7_of_hearts, 9_of_spades], p2.hand: [4_of_clubs], p3.hand: [6_of_spades, 3_of_clubs]}
      set: *start
      play: take_turns
    moves: [play 7♥, swap hands with p3]
    expect:
      zones: {p1.hand: [6_of_spades, 3_of_clubs], p3.hand: [9_of_spades]}
      sees: {p1: [9_of_spades, 6_of_spades], p3: [9_of_spades, 6_of_spades]}
      cannot_see: {p2: [9_of_spades, 6_of_spades]}
  - name: Going out on a seven swaps nothing
    given:
      players: 3
      zones: {discard: [5_of_hearts], p1.hand: [7_of_hearts], p2.hand: [4_of_clubs], p3.hand: [6_of_spades]}
      set: *start
      play: take_turns
    moves: [play 7♥]
    expect: {over: true}
