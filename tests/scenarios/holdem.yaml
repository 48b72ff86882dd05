format: 1
game: holdem
about: The published rules where the peer differs, and what one hand against it cannot show.
cases:
  - name: An all-in below the big blind does not let one who has checked raise
    given:
      players: 3
      set: {p2.chips: 1}
      play: [{deal: 2, from: deck, to: hand}, betting(p1)]
    moves: [check, raise to 1, call]
    expect: {actor: p1, moves: [fold, call]}
  - name: Two odd chips go to two players
    given:
      players: 4
      set: {players.stake: 5, players.chips: 0, dealer: p1}
      zones:
        board: [10_of_clubs, jack_of_clubs, queen_of_clubs, king_of_clubs, ace_of_clubs]
        p1.hand: [2_of_hearts, 3_of_hearts]
        p2.hand: [2_of_spades, 3_of_spades]
        p3.hand: [2_of_diamonds, 3_of_diamonds]
      play: [showdown, award_a_pot]
    expect: {that: ["same_order(players.chips, [6, 7, 7, 0])", p1.holding is straight_flush]}
  - name: A player with no chips gets no cards, and the last two play heads up
    given: {players: 3, set: {p1.chips: 0}, play: one_hand}
    expect: {actor: p3, that: [p1.hand is empty, "same_order(players.bet, [0, 2, 1])"]}
