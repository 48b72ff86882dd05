format: 1
game: scopa
cases:
  - name: Four cards are turned up, and everyone gets three
    given: {players: 4}
    expect: {that: [count(table) is 4, count(p1.hand) is 3, count(deck) is 24, p1.partner is p3]}
  - name: An equal card must be taken before a sum
    given:
      zones: {p1.hand: [7_of_cups, 10_of_cups, 2_of_cups], table: [7_of_coins, 3_of_swords, 4_of_swords]}
      play: &turn {ask: play_card, who: p1}
    expect: {moves: [play 7♥ and take 7♦, play 10♥ and take 7♦ and 3♠, play 2♥]}
  - name: Clearing the table is a sweep
    given: {zones: {p1.hand: [7_of_cups], table: [3_of_swords, 4_of_swords]}, play: *turn}
    moves: [play 7♥ and take 3♠ and 4♠]
    expect: {scores: [1, 0]}
  - name: The last card of a hand makes no sweep
    given: {zones: {deck: [], p1.hand: [7_of_cups], table: [7_of_swords]}, play: *turn}
    moves: [play 7♥ and take 7♠]
    expect: {scores: [0, 0]}
  - name: What is left goes to whoever captured last
    given:
      zones: {deck: [], p1.hand: [7_of_cups], p2.hand: [2_of_cups], table: [7_of_swords, 9_of_swords]}
      play: [{turns: play_card}, clear_table]
    moves: [play 7♥ and take 7♠, play 2♥]
    expect: {zones: {p1.captured: [7_of_cups, 7_of_swords, 9_of_swords, 2_of_cups], table: []}}
  - name: Cards, coins, settebello and primiera (21+21+18+16 = 76 beats 18+15+14+21 = 68)
    given:
      zones:
        p1.captured: [7_of_coins, 7_of_cups, 6_of_swords, 1_of_batons]
        p2.captured: [6_of_coins, 2_of_coins, 5_of_cups, 4_of_swords, 7_of_batons]
      play: score_hand
    expect: {scores: [2, 2]}
  - name: Primiera needs all four suits, and pictures count 10
    given:
      zones:
        p1.captured: [7_of_cups, 7_of_swords, 7_of_batons, 6_of_cups]
        p2.captured: [8_of_coins, 9_of_cups, 10_of_swords, 8_of_batons]
      play: score_hand
    expect: {scores: [0, 2], that: [p1.best_four is 0, p2.best_four is 40]}
  - name: A tie among three scores for nobody
    given:
      players: 3
      zones: {p1.captured: [1_of_coins], p2.captured: [2_of_coins], p3.captured: [3_of_coins]}
      play: score_hand
    expect: {scores: [0, 0, 0], winners: [p1, p2, p3]}
  - name: Partners pool their cards
    given:
      players: 4
      zones: {p1.captured: [1_of_cups, 2_of_cups], p3.captured: [3_of_cups, 4_of_cups], p2.captured: [5_of_cups, 6_of_cups, 7_of_cups]}
      play: score_hand
    expect: {scores: [1, 0, 1, 0]}
  - name: A match that is level at the target goes on
    given: {play: {score: 11, to: players, as: sweeps}}
    expect: {that: not match_over}
  - name: A sole leader at the target wins it
    given: {play: {score: 11, to: p2, as: sweeps}}
    expect: {that: match_over, winners: [p2]}
