format: 1
game: re-dei-sette-mari
cases:
  - name: Factions are chosen in seat order, each once
    given: {players: 3}
    moves: [choose pirati]
    expect: {actor: p2, moves: [choose royal navy, choose corsari, choose ciurma fantasma]}
  - name: All 48 cards are used, the field starts empty, and the dealer's left leads
    given: {players: 3}
    chance: [{lot: p2}]
    moves: [choose pirati, choose corsari, choose royal navy]
    expect:
      actor: p3
      that: [count(deck) is 39, count(p1.hand) is 3, field is empty, dealer is p2]
  - name: The dealer can be agreed
    given: {players: 2, options: {dealer_seat: 2}}
    moves: [choose pirati, choose corsari]
    expect: {actor: p1, that: dealer is p2}
  - name: The dealer stays the same, and hands are hidden
    given:
      options: {hand_size: 1}
      zones: {deck: [pirati_1, pirati_2, pirati_4, pirati_8, pirati_9, pirati_10]}
      set: {dealer: p1}
      play: [round, round]
    moves: [play pirati 2, play pirati 1]
    expect: {actor: p2, sees: {p2: [pirati_8]}, cannot_see: {p2: [pirati_4, pirati_9]}}
  - name: With three players the last round deals four each
    given:
      players: 3
      zones:
        deck: [pirati_1, pirati_2, pirati_3, pirati_4, pirati_5, pirati_6, pirati_7, pirati_8,
               pirati_9, pirati_10, corsari_1, corsari_2]
      set: {dealer: p3}
      play: round
    expect: {that: [count(p1.hand) is 4, count(p3.hand) is 4, deck is empty]}
  - name: Cards that do not divide stay undealt, and the game ends
    given:
      options: {dealer_seat: 2}
      zones: {deck: [pirati_1, pirati_2, pirati_4]}
    chance: [{shuffle: [pirati_1, pirati_2, pirati_4]}]
    moves: [choose pirati, choose corsari, play pirati 1, play pirati 2]
    expect: {over: true, zones: {deck: [pirati_4]}}
  - name: A ship that can capture must, and takes one single ship or one sum
    given:
      zones: {p1.hand: [pirati_7], field: [corsari_7, corsari_3, pirati_4, royal_navy_9]}
      play: &turn {ask: [play_ship, play_event], who: p1}
    expect:
      moves:
        - play pirati 7 and capture corsari 7
        - play pirati 7 and capture corsari 3 and pirati 4
  - name: With single_first, an equal ship comes before a sum
    given:
      options: {single_first: true}
      zones: {p1.hand: [pirati_7, pirati_10], field: [corsari_7, corsari_3, pirati_4]}
      play: *turn
    expect:
      moves:
        - play pirati 7 and capture corsari 7
        - play pirati 10 and capture corsari 7 and corsari 3
  - name: A ship that captures nothing stays on the field
    given: {zones: {p1.hand: [pirati_2], field: [corsari_7]}, play: *turn}
    moves: [play pirati 2]
    expect: {zones: {field: [corsari_7, pirati_2]}, scores: [0, 0]}
  - name: Own ships are recovered, and the rest destroyed, the played one included
    given:
      zones: {p1.hand: [corsari_7], field: [royal_navy_3, pirati_4, pirati_9]}
      set: {p1.flag: pirati}
      play: *turn
    moves: [play corsari 7 and capture royal navy 3 and pirati 4]
    expect:
      zones: {p1.recovered: [pirati_4], p1.destroyed: [corsari_7, royal_navy_3]}
      scores: [4, 0]
  - name: Clearing the field takes the title from its holder, on the last play too
    given:
      zones: {p1.hand: [pirati_7], field: [corsari_7], p2.honours: [ripulitore], deck: []}
      set: {p1.flag: pirati}
      play: *turn
    moves: [play pirati 7 and capture corsari 7]
    expect: {scores: [17, 0], zones: {p2.honours: []}}
  - name: The title's worth is an option
    given: {options: {title_bonus: 3}, zones: {p2.honours: [ripulitore]}, play: []}
    expect: {scores: [0, 3]}
  - name: Identical cards are offered once
    given: {zones: {p1.hand: [kraken, kraken, pirati_1]}, play: *turn}
    expect: {move_count: 2}
  - name: Tornado discards the field, and earns the title
    given: {zones: {p1.hand: [tornado], field: [pirati_1, corsari_9]}, play: *turn}
    moves: [play tornado]
    expect: {zones: {field: [], discard: [tornado, pirati_1, corsari_9]}, scores: [10, 0]}
  - name: An event earns no title if the option says so
    given:
      options: {events_earn_title: false}
      zones: {p1.hand: [tornado], field: [pirati_1]}
      play: *turn
    moves: [play tornado]
    expect: {scores: [0, 0]}
  - name: A field that was already empty earns no title
    given: {zones: {p1.hand: [tornado]}, play: *turn}
    moves: [play tornado]
    expect: {scores: [0, 0], over: true}
  - name: Abbordaggio then captures one ship of the player's choice
    given:
      zones: {p1.hand: [abbordaggio], field: [pirati_8, corsari_9]}
      set: {p1.flag: pirati}
      play: *turn
    moves: [play abbordaggio, board pirati 8]
    expect: {zones: {p1.recovered: [pirati_8], field: [corsari_9], discard: [abbordaggio]}}
  - name: Abbordaggio on the last ship earns the title
    given: {zones: {p1.hand: [abbordaggio], field: [corsari_9]}, play: *turn}
    moves: [play abbordaggio, board corsari 9]
    expect: {scores: [10, 0], zones: {p1.destroyed: [corsari_9]}}
  - name: Abbordaggio does nothing on an empty field
    given: {zones: {p1.hand: [abbordaggio]}, play: *turn}
    moves: [play abbordaggio]
    expect: {over: true, scores: [0, 0]}
  - name: Kraken returns each opponent's lowest recovered ship
    given:
      players: 4
      zones:
        p1.hand: [kraken]
        p1.recovered: [pirati_1]
        p2.recovered: [corsari_9, corsari_2]
        p4.recovered: [royal_navy_5]
      play: *turn
    moves: [play kraken]
    expect: {zones: {field: [corsari_2, royal_navy_5]}, scores: [1, 9, 0, 0]}
  - name: Cannocchiale shows one hand to the player alone
    given:
      players: 3
      zones: {p1.hand: [cannocchiale], p2.hand: [corsari_9], p3.hand: [pirati_3]}
      play: *turn
    moves: [play cannocchiale, look at the hand of p2]
    expect: {sees: {p1: [corsari_9]}, cannot_see: {p1: [pirati_3], p3: [corsari_9]}}
  - name: Ships left on the field go to nobody, and a tie goes to more ships destroyed
    given:
      zones:
        field: [pirati_10]
        p1.recovered: [pirati_5]
        p2.recovered: [corsari_5]
        p1.destroyed: [royal_navy_10]
        p2.destroyed: [royal_navy_1, royal_navy_2]
      play: []
    expect: {scores: [5, 5], winners: [p2]}
  - name: Players still level share the win
    given: {zones: {p1.recovered: [pirati_5], p2.recovered: [corsari_5]}, play: []}
    expect: {winners: [p1, p2]}
