format: 1
game: heavy-guns.yaml
cases:
  - name: On equal rolls the galleon sinks the man of war
    given: {players: 3, set: {starter: p1}, play: round}
    dice: [3, 3]
    moves: [lay sloop, lay galleon, lay man of war]
    expect: {zones: {box: [man_of_war]}}
