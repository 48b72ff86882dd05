format: 1
game: hearts
with: jack-of-diamonds
about: What the lock step with OpenSpiel, which plays one hand for four, does not reach.
cases:
  - name: Three players leave out one card
    given: {players: 3}
    expect: {that: [count(p1.hand) is 17, 2_of_diamonds not in cards]}
  - name: Five leave out two, so the 3 of clubs leads
    given: {players: 5, options: {passing: false}}
    expect: {that: count(p1.hand) is 10, moves: [play 3♣]}
  - name: The second hand passes right
    given: {set: {hands_played: 1}, play: []}
    expect: {that: pass_distance is -1}
  - name: The third passes across
    given: {set: {hands_played: 2}, play: []}
    expect: {that: pass_distance is 2}
  - name: The fourth has no pass
    given: {set: {hands_played: 3}, play: one_hand}
    expect: {moves: [play 2♣]}
  - name: Penalties, and -10 for the jack of diamonds
    given:
      zones: {p1.winnings: [queen_of_spades, 2_of_hearts], p2.winnings: [jack_of_diamonds, 3_of_hearts]}
      play: score_hand
    expect: {scores: [14, -9, 0, 0], winners: [p2]}
  - name: Shooting the moon gives the others 26, without the jack
    given:
      zones: {p3.winnings: [queen_of_spades], p1.winnings: [jack_of_diamonds]}
      play: [{move: cards where suit is hearts, to: p3.winnings}, score_hand]
    expect: {scores: [16, 26, 0, 26]}
  - name: The match goes on at 99
    given: {play: {score: 99, to: p1, as: penalties}}
    expect: {that: not match_over}
  - name: It ends at 100, and three can share the win
    given: {play: {score: 100, to: p1, as: penalties}}
    expect: {that: match_over, winners: [p2, p3, p4]}
