format: 1
game: any-card-to-a-gap
cases:
  - name: A 7 can go to an empty column
    given: {zones: {waste: [7_of_clubs]}, play: {ask: shift, who: p1}}
    expect: {moves: [move 7♣ to column 1]}
  - name: A built card does not come back
    given: {zones: {foundations: [ace_of_clubs], deck: [7_of_clubs]}, play: {ask: [shift, draw], who: p1}}
    expect: {moves: [draw]}
