format: 1
game: draft
cases:
  - name: All choose at once, and then each hand goes to the left
    given:
      zones: {p1.hand: [tulip, iris], p2.hand: [daisy, fern], p3.hand: [vase, red_rose]}
      play: [{turns: keep, together: true}, pass_hands]
    moves: [keep tulip, keep daisy, keep vase]
    expect:
      zones: {p1.hand: [red_rose], p2.hand: [iris], p3.hand: [fern], p2.table: [daisy]}
      sees: {p1: [iris, red_rose]}
  - name: Sets score only when they are whole
    given:
      player: p1
      zones: {p1.table: [tulip, tulip, tulip, iris, iris, daisy, daisy, daisy, daisy]}
      play: score_flowers
    expect: {scores: [15, 0, 0]}
  - name: A sixth daisy adds nothing
    given:
      player: p1
      zones: {p1.table: [iris, iris, iris, daisy, daisy, daisy, daisy, daisy, daisy]}
      play: score_flowers
    expect: {scores: [25, 0, 0]}
  - name: A vase triples the next rose, and neither an earlier one nor a second
    given:
      player: p1
      zones: {p1.hand: [white_rose, vase, pink_rose, red_rose]}
      play: [{repeat: 4, do: {ask: keep}}, score_flowers]
    moves: [keep white rose, keep vase, keep pink rose, keep red rose]
    expect: {scores: [10, 0, 0]}
  - name: A rose stands in only one vase, and only in its holder's
    given:
      player: p1
      zones: {p1.hand: [red_rose], p1.table: [vase, vase], p2.table: [vase]}
      play: [{ask: keep}, score_flowers]
    moves: [keep red rose]
    expect: {scores: [9, 0, 0], that: count(players.table where any(attached)) is 1}
  - name: The prize for ferns is shared
    given: {zones: {p1.table: [fern, fern], p2.table: [fern], p3.table: [fern, fern]}, play: score_ferns}
    expect: {scores: [3, 0, 3]}
  - name: Without a fern there is no prize
    given: {play: score_ferns}
    expect: {scores: [0, 0, 0]}
