format: 1
game: seventh-ship.yaml
cases:
  - name: There are seven ships and seven rounds
    given: {players: 3}
    expect: {move_count: 154, legal: [lay clipper], that: rounds is 7}
  - name: Dziadek has only six tokens, so his seventh ship sails bare
    given: {players: 2, zones: {p3.supply: []}, set: {starter: p3}, play: lay_ships}
    expect: {actor: p1, that: count(p3.sea) is 1}
