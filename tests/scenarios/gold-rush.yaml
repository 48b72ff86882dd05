format: 1
game: gold-rush
cases:
  - name: Gold buys a look at the seam
    given: {player: p2, zones: {p2.hand: [gold], seam: [lantern, borrow]}, play: full_turn}
    moves: [play gold]
    expect: {sees: {p2: [lantern]}, cannot_see: {p1: [lantern], p2: [borrow]}}
