format: 1
game: scopa
with: [asso-piglia-tutto, napola]
cases:
  - name: An ace takes everything, which is no sweep
    given:
      zones: {p1.hand: [1_of_cups], table: [3_of_swords, 9_of_coins]}
      play: &turn {ask: play_card, who: p1}
    moves: [play 1♥ and take everything]
    expect: {zones: {table: [], p1.captured: [1_of_cups, 3_of_swords, 9_of_coins]}, scores: [0, 0]}
  - name: An ace on the table is taken alone
    given: {zones: {p1.hand: [1_of_cups], table: [1_of_swords, 9_of_coins]}, play: *turn}
    expect: {moves: [play 1♥ and take 1♠]}
  - name: On an empty table an ace stays
    given: {zones: {p1.hand: [1_of_cups]}, play: *turn}
    expect: {moves: [play 1♥]}
  - name: Napola counts the run of coins from the 1, beside cards and coins
    given:
      zones: {p1.captured: [1_of_coins, 2_of_coins, 3_of_coins, 4_of_coins, 6_of_coins]}
      play: score_hand
    expect: {scores: [6, 0]}
  - name: The 1 and 2 alone are no napola
    given: {zones: {p1.captured: [1_of_coins, 2_of_coins, 4_of_coins]}, play: score_hand}
    expect: {scores: [2, 0]}
