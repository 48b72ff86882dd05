format: 1
game: gin-rummy
about: The published rules where the peer differs.
cases:
  - name: The card just taken cannot be thrown back
    given: {player: p1, zones: {p1.hand: [king_of_clubs, queen_of_hearts], discard: [9_of_spades]}, play: full_turn}
    moves: [take discard]
    expect: {moves: [discard K♣, discard Q♥]}
  - name: With two cards in the deck the hand is over
    given: {player: p1, zones: {deck: [2_of_clubs, 3_of_clubs], p1.hand: [ace_of_clubs], discard: [9_of_spades]}, play: full_turn}
    expect: {over: true, scores: [0, 0]}
  - name: Three cards can be laid off in a row, for an undercut
    given:
      zones:
        p1.hand: [10_of_spades, jack_of_spades, queen_of_spades, 5_of_hearts]
        p2.hand: [9_of_spades, 8_of_spades, 7_of_spades, 2_of_hearts]
      play: count_up(p1, p2)
    moves: [add 9♠ to meld 1, add 8♠ to meld 1, add 7♠ to meld 1]
    expect: {scores: [0, 28]}
  - name: Equal deadwood is an undercut
    given: {zones: {p1.hand: [5_of_hearts], p2.hand: [5_of_clubs]}, play: "count_up(p1, p2)"}
    expect: {scores: [0, 25]}
