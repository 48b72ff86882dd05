format: 1
game: liars-dice
about: What OpenSpiel's game, with two players and one round, does not reach.
cases:
  - name: With three, only the bidder and the caller score, and sixes are wild
    given: {players: 3}
    dice: [4, 6, 2]
    moves: [bid 2 × 4, call liar]
    expect: {scores: [1, -1, 0]}
  - name: In a knockout, the loser gives up a die and starts again
    given: {players: 2, options: {knockout: true, dice: 2, wild_sixes: false}}
    dice: [4, 6, 2, 2, 1, 1, 1]
    moves: [bid 2 × 4, call liar]
    expect: {actor: p1, that: [count(p1.cup) is 1, count(p2.cup) is 2]}
