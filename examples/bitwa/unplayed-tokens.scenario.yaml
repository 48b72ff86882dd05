format: 1
game: unplayed-tokens.yaml
cases:
  - name: Each token still in the supply is a point
    given:
      players: 3
      zones: {p1.supply: [small_sail, big_chest], p1.port: [galleon], p2.supply: []}
      play: []
    expect: {scores: [5, 0, 6]}
