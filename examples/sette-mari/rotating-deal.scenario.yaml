format: 1
game: rotating-deal.yaml
cases:
  - name: The first round's dealer leads the second
    given:
      options: {hand_size: 1}
      zones: {deck: [pirati_1, pirati_2, pirati_4, pirati_8, pirati_9, pirati_10]}
      set: {dealer: p1}
      play: [round, round]
    moves: [play pirati 2, play pirati 1]
    expect: {actor: p1, that: dealer is p2}
