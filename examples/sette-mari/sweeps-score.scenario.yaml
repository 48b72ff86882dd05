format: 1
game: sweeps-score.yaml
cases:
  - name: A sweep's 5 points stay when the title moves on
    given: {play: [{for: player, in: "[p1, p1, p2]", do: sweep}]}
    expect: {scores: [10, 15]}
