format: 1
game: deck-builder
cases:
  - name: Everyone starts with seven pennies and three huts, five of them in hand
    expect:
      that:
        - count(p1.hand) is 5 and count(p1.deck + p1.hand where name is penny) is 7
        - count(supply where name is hut) is 8 and count(tops(supply)) is 19
        - count(distinct(cards where action in types by name)) is 12
      scores: [3, 3]
  - name: Coins in the hand pay, and only one card can be bought
    given: {player: p1, zones: {p1.hand: [penny, shilling, hut]}, play: &turn [full_turn]}
    expect: {legal: [buy tavern, buy debt, end turn], illegal: [buy shipyard], move_count: 11}
  - name: A second purchase has what the first one left
    given: {player: p1, zones: {p1.hand: [chandler, crown]}, play: *turn}
    moves: [play chandler, buy tavern]
    expect: {legal: [buy hut], illegal: [buy tavern], zones: {p1.discard: [tavern]}}
  - name: No action can be played after buying
    given: {player: p1, zones: {p1.hand: [fair, shipyard]}, play: *turn}
    moves: [play fair, buy penny]
    expect: {illegal: [play shipyard], legal: [buy penny]}
  - name: The foreman carries a card out twice
    given: {player: p1, zones: {p1.hand: [foreman, chandler]}, play: *turn}
    moves: [play foreman, double chandler]
    expect: {that: [p1.to_spend is 4, purchases is 3, plays is 0]}
  - name: A foreman on a foreman doubles two cards
    given:
      player: p1
      zones: {p1.hand: [foreman, foreman, chandler, tavern], p1.deck: [hut, debt, crown]}
      play: *turn
    moves: [play foreman, double foreman, double chandler, double tavern]
    expect: {that: [p1.to_spend is 4, plays is 4], zones: {p1.hand: [hut, debt]}}
  - name: Two brokers take 2 off, but nothing costs less than 0
    given: {player: p1, zones: {p1.hand: [broker, broker, crown, crown]}, play: *turn}
    moves: [play broker, play broker]
    expect:
      legal: [buy lighthouse]
      that: ["(tops(supply) where name in [penny, hut, tavern]).cost is [0, 0, 1]"]
  - name: The carpenter goes by the lowered cost
    given: {player: p1, zones: {p1.hand: [broker, carpenter]}, play: *turn}
    moves: [play broker, play carpenter]
    expect: {legal: [take warehouse], illegal: [take crown]}
  - name: The broker stops working when the turn ends
    given: {player: p1, zones: {p1.hand: [broker]}, play: *turn}
    moves: [play broker, end turn]
    expect: {that: max(supply by cost) is 8}
  - name: A sea wall shelters its holder from the pirate, and the next player gives up two
    given:
      players: 3
      player: p1
      zones:
        p1.hand: [pirate]
        p2.hand: [sea_wall, hut, hut, hut, hut]
        p3.hand: [crown, crown, crown, debt, debt]
      play: *turn
    moves: [play pirate, show sea wall, give up debt and debt]
    expect: {actor: p1, that: count(p2.hand) is 5, zones: {p3.discard: [debt, debt]}}
  - name: A sea wall need not be shown
    given: {player: p1, zones: {p1.hand: [loan_shark], p2.hand: [sea_wall]}, play: *turn}
    moves: [play loan shark, pass]
    expect: {zones: {p2.discard: [debt]}, scores: [0, -1]}
  - name: The pilot draws as many as were put away, reshuffling if need be
    given: {player: p1, zones: {p1.hand: [pilot, hut, debt], p1.deck: [crown]}, play: *turn}
    moves: [play pilot, put away hut and debt]
    expect: {that: [count(p1.hand) is 2, crown in p1.hand, count(p1.deck) is 1, plays is 1]}
  - name: The scrapyard takes cards out of the game
    given: {player: p1, zones: {p1.hand: [scrapyard, debt, hut]}, play: *turn}
    moves: [play scrapyard, scrap debt]
    expect: {zones: {scrap: [debt]}, scores: [1, 0]}
  - name: The last lighthouse ends the game after that turn
    given:
      options: {empty_piles: 5}
      zones: {p1.hand: [crown, crown, shilling]}
      play:
        - {move: "first(supply where name is lighthouse, 7)", to: scrap}
        - {turns: full_turn}
    moves: [buy lighthouse]
    expect: {over: true, winners: [p1], scores: [6, 0]}
