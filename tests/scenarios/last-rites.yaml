format: 1
game: last-rites
cases:
  - name: The dead creature's holder draws
    given: {zones: {p2.field: [mouse, old_oak]}, set: {p2.army.damage: 2}, play: bury(first(dying))}
    expect: {that: [count(p2.hand) is 1, p1.hand is empty]}
