format: 1
game: there-and-back
cases:
  - name: In the second round the hands go to the right
    given: {set: {round: 2}, zones: {p1.hand: [tulip], p2.hand: [iris], p3.hand: [fern]}, play: pass_hands}
    expect: {zones: {p3.hand: [tulip], p1.hand: [iris]}}
