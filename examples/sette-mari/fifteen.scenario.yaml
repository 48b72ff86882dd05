format: 1
game: fifteen.yaml
cases:
  - name: A 5 takes ships worth 10, and not another 5
    given:
      zones: {p1.hand: [pirati_5], field: [corsari_5, corsari_10, corsari_6, corsari_4]}
      play: {ask: play_ship, who: p1}
    expect:
      moves:
        - play pirati 5 and capture corsari 10
        - play pirati 5 and capture corsari 6 and corsari 4
