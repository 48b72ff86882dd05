format: 1
game: klondike
cases:
  - name: Seven columns of one to seven cards, with only the last of each face up
    expect:
      that:
        - same_order(each(column by count(it)), 1..7)
        - tableau is tops(column)
        - count(deck) is 24
  - name: Cards go down in alternate colours, kings to a gap, and hidden cards nowhere
    given: &position
      zones:
        column 1: [ace_of_clubs, 9_of_hearts, 8_of_spades]
        column 2: [10_of_clubs]
        column 3: [10_of_diamonds]
        column 4: [2_of_spades, king_of_hearts]
        column 5: [king_of_spades]
        waste: [7_of_clubs]
        deck: []
      play:
        - turn_up: tops(column) + top(first(column), 2)
        - &patience
          turns: [build, shift, draw, turn_over]
          until: count(foundations) is count(cards)
          else: {end: game}
    expect:
      moves: [move 9♥ to column 2, move K♥ to column 6, turn the waste over]
      cannot_see: {p1: [ace_of_clubs, 2_of_spades]}
  - name: A run moves as one, and what it uncovers is turned up
    given: *position
    moves: [move 9♥ to column 2, build A♣]
    expect:
      that: ["same_order(item(column, 2).number, [10, 9, 8])", "all(item(column, 2) where face_up)"]
      zones: {foundations: [ace_of_clubs], column 1: []}
  - name: A card can come back from its foundation
    given:
      zones: {foundations: [ace_of_hearts, 2_of_hearts], column 1: [3_of_clubs], deck: []}
      play: [uncover, *patience]
    expect: {moves: [move 2♥ to column 1]}
  - name: Turning the waste over keeps its order
    given: {options: {cards_drawn: 3}, zones: {deck: [5_of_clubs, 6_of_clubs, 7_of_clubs, 8_of_clubs]}, play: *patience}
    moves: [draw, draw, turn the waste over, draw]
    expect: {that: [top(waste) is 7_of_clubs, top(deck) is 8_of_clubs]}
  - name: It is won when every card is built
    given:
      zones: {waste: [king_of_clubs]}
      play: [{move: deck, to: foundations}, *patience]
    moves: [build K♣]
    expect: {over: true, winners: [p1], scores: [52]}
  - name: It is lost when no move is left
    given: {options: {passes: 1}, zones: {deck: [5_of_clubs]}, play: *patience}
    moves: [draw]
    expect: {over: true, winners: [], that: not stuck}
  - name: It is stuck when a position comes up for the fourth time
    given: {zones: {deck: [5_of_clubs]}, play: *patience}
    moves: [draw, turn the waste over, draw, turn the waste over, draw, turn the waste over]
    expect: {over: true, winners: [], that: stuck}
