format: 1
game: upper-bonus
cases:
  - name: 63 earns the bonus, and 62 does not
    given:
      zones: {p1.filled: [sixes], p2.filled: [sixes, choice]}
      set: {p1.filled.scored: 63, p2.filled.scored: 62}
      play: []
    expect: {scores: [98, 124]}
