format: 1
game: empty-hints
cases:
  - name: Every colour and number can be named
    given: {players: 2, player: p1, zones: {p2.hand: [red_1]}, play: full_turn}
    expect: {move_count: 10, legal: [tell Player 2 about blue]}
