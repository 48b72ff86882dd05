format: 1
game: fifth-player.yaml
cases:
  - name: With five, one escapes, one is sunk, and three reach port
    given: {players: 5, set: {starter: p1}, play: round}
    dice: [6, 4, 3, 1]
    moves: [lay sloop, lay galleon, lay galleon, lay galleon, lay galleon with big chest]
    expect:
      zones: {box: [galleon], p2.port: [galleon, big_chest]}
      scores: [1, 5, 3, 3, 0]
