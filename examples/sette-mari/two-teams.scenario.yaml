format: 1
game: two-teams.yaml
cases:
  - name: Partners sit opposite, add their points and win together
    given:
      zones: {p1.recovered: [pirati_4], p2.recovered: [corsari_9], p3.recovered: [royal_navy_6]}
      play: []
    expect: {scores: [10, 9, 10, 9], winners: [p1, p3]}
  - name: The kraken spares a partner
    given:
      zones: {p1.hand: [kraken], p2.recovered: [corsari_9], p3.recovered: [royal_navy_6]}
      play: {ask: play_event, who: p1}
    moves: [play kraken]
    expect: {zones: {field: [corsari_9], p3.recovered: [royal_navy_6]}}
