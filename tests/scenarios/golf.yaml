format: 1
game: golf
cases:
  - name: Six cards lie face down, and any two places are turned up
    given: {players: 2}
    expect: {move_count: 15, that: count(p1.grid) is 6}
  - name: Five players use two packs
    given: {players: 5}
    expect: {that: count(cards) is 104}
  - name: The holder sees only the cards turned up
    given:
      zones:
        p1.grid: &six [ace_of_clubs, 2_of_clubs, king_of_clubs, 9_of_clubs, queen_of_clubs, 5_of_clubs]
      play: {ask: turn_two, who: p1}
    moves: [{action: turn_two, picks: {two: [p1.grid 1, p1.grid 5]}}]
    expect:
      sees: {p1: [ace_of_clubs, queen_of_clubs], p2: [ace_of_clubs]}
      cannot_see: {p1: [2_of_clubs, 5_of_clubs]}
  - name: A card replaces another in its place, and the old one is discarded
    given:
      zones: {p1.grid: *six, deck: [3_of_hearts]}
      play: &turn {ask: [draw_from_deck, take_discard], who: p1}
    moves: [draw from deck, {action: replace, picks: {old: p1.grid 4}}]
    expect:
      that: ["item(p1.grid, 4) is 3_of_hearts", top(discard) is 9_of_clubs]
      sees: {p2: [3_of_hearts]}
      cannot_see: {p1: [ace_of_clubs]}
  - name: A discard that is taken must be used
    given: {zones: {p1.grid: *six, discard: [3_of_hearts]}, play: *turn}
    moves: [take discard]
    expect: {move_count: 6, illegal: [throw away]}
  - name: A reshuffle keeps the top card
    given: {zones: {p1.grid: *six, deck: [], discard: [3_of_hearts, 4_of_hearts, 6_of_hearts]}, play: *turn}
    moves: [draw from deck]
    expect: {zones: {discard: [3_of_hearts]}, that: count(deck) is 1}
  - name: With stock and discards both empty, only the top discard can be taken
    given: {zones: {p1.grid: *six, deck: [], discard: [3_of_hearts]}, play: *turn}
    expect: {moves: [take discard]}
  - name: The hole ends when a player's last card is face up
    given:
      zones:
        p1.grid: *six
        p2.grid: &pairs [7_of_hearts, 2_of_hearts, 4_of_hearts, 7_of_spades, 2_of_spades, 3_of_spades]
        discard: [king_of_hearts]
      set: {dealer: p2, p1.face_up: "first(p1.grid, 5)"}
      play: take_turns
    moves: [take discard, {action: replace, picks: {old: p1.grid 6}}]
    expect: {over: true}
  - name: Ace 1, two -2, king 0, queen 10, and a pair in a column 0
    given: {zones: {p1.grid: *six, p2.grid: *pairs}, play: score_hole}
    expect: {scores: [23, 7], winners: [p2]}
  - name: A tie among three is shared
    given:
      players: 3
      zones: {p1.grid: [king_of_clubs, ace_of_clubs, 3_of_clubs, king_of_hearts, 4_of_clubs, 5_of_clubs],
              p2.grid: [6_of_clubs, 7_of_clubs, 8_of_clubs, 6_of_hearts, 7_of_hearts, 5_of_hearts],
              p3.grid: [9_of_clubs, 10_of_clubs, jack_of_clubs, 9_of_hearts, 10_of_hearts, 3_of_hearts]}
      play: score_hole
    expect: {scores: [13, 13, 13], winners: [p1, p2, p3]}
