format: 1
game: euchre
with: stick-the-dealer
cases:
  - name: The dealer may pass the first time round
    given: &hand {set: {dealer: p4}, play: one_hand}
    moves: [pass, pass, pass]
    expect: {actor: p4, moves: [pass, order up]}
  - name: The second time, the dealer must name one of the other three suits
    given: *hand
    moves: [pass, pass, pass, pass, pass, pass, pass]
    expect: {actor: p4, move_count: 3, illegal: [pass]}
  - name: The dealer may discard any of six cards
    given: *hand
    moves: [order up]
    expect: {actor: p4, move_count: 6}
