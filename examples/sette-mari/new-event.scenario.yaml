format: 1
game: new-event.yaml
cases:
  - name: The siren takes the highest ship
    given:
      zones: {p1.hand: [sirena], field: [corsari_2, pirati_9]}
      set: {p1.flag: pirati}
      play: {ask: play_event, who: p1}
    moves: [play sirena]
    expect: {zones: {p1.recovered: [pirati_9], field: [corsari_2], discard: [sirena]}}
  - name: On an empty field she takes nothing
    given: {zones: {p1.hand: [sirena]}, play: {ask: play_event, who: p1}}
    moves: [play sirena]
    expect: {scores: [0, 0], over: true}
