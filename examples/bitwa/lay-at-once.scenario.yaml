format: 1
game: lay-at-once.yaml
cases:
  - name: The second player cannot see how many tokens the first has chosen
    given: {players: 3, set: {starter: p1}, play: lay_ships}
    moves: [lay sloop with big sail]
    expect: {actor: p2, that: [p1.sea is empty, count(p1.supply) is 6]}
  - name: The ships arrive when the last player has chosen
    given: {players: 3, set: {starter: p1}, play: lay_ships}
    moves: [lay sloop with big sail, lay brig, lay galleon]
    expect:
      zones: {p1.sea: [sloop, big_sail], p2.sea: [brig], p3.sea: [galleon]}
