format: 1
game: long-voyage
cases:
  - name: The broker takes 2 off, down to 1, and the lighthouses do not end the game
    given:
      zones: {p1.table: [broker]}
      play: {move: supply where name is lighthouse, to: scrap}
    expect: {that: ["(tops(supply) where name in [hut, crown]).cost is [1, 4]", not closing_time]}
