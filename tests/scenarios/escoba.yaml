format: 1
game: escoba
cases:
  - name: A capture makes 15 with the card played
    given:
      zones: {p1.hand: [5_of_cups], table: [5_of_coins, 10_of_swords, 6_of_swords, 4_of_swords]}
      play: &turn {ask: play_card, who: p1}
    expect: {moves: [play 5♥ and take 10♠, play 5♥ and take 6♠ and 4♠]}
  - name: The last card can sweep
    given: {zones: {deck: [], p1.hand: [5_of_cups], table: [10_of_swords]}, play: *turn}
    moves: [play 5♥ and take 10♠]
    expect: {scores: [1, 0], that: target_score is 21}
  - name: A table that makes 30 is two sweeps for the dealer
    given:
      zones: {table: [10_of_swords, 10_of_cups, 6_of_cups, 4_of_cups]}
      set: {dealer: p2}
      play: dealers_luck
    expect: {scores: [0, 2], zones: {table: []}}
