format: 1
game: traitor
cases:
  - name: Six players have two traitors, and nobody starts with a cave-in
    given: {players: 6}
    expect:
      that: [count(players where traitor in role) is 2, cave_in not in players.hand, cave_in in seam]
  - name: A frisk shows a hand only to the one who looks
    given: {player: p1, zones: {p1.hand: [frisk], p2.hand: [gold], p3.hand: [timber]}, play: full_turn}
    moves: [play frisk, frisk Player 2]
    expect: {sees: {p1: [gold]}, cannot_see: {p3: [gold], p1: [timber]}}
  - name: A timber puts the cave-in back where only its player knows
    given:
      player: p1
      zones: {p1.hand: [timber], seam: [cave_in, gold, lantern, borrow], rubble: []}
      play: full_turn
    moves: [dig, "prop up the roof, and hide the cave-in under 2"]
    expect:
      that: ["item(seam, 2) is cave_in", not p1.out]
      sees: {p1: [cave_in]}
      cannot_see: {p2: [cave_in]}
  - name: Without a timber a miner is out, and has no more turns
    given: &doomed
      zones:
        seam: [cave_in, gold, gold, gold, gold]
        p1.role: [miner]
        p2.role: [miner]
        p3.role: [traitor]
        p4.role: [miner]
        p2.hand: [after_you]
      play: {turns: full_turn, until: seam is empty}
    moves: [dig, dig, dig, dig]
    expect: {actor: p2, that: [p1.out, next(p4) is p2], sees: {p3: [miner]}}
  - name: One who is out cannot be sent ahead
    given: *doomed
    moves: [dig, play after you]
    expect: {moves: [send Player 3 ahead, send Player 4 ahead]}
  - name: The traitor wins when the seam runs out
    given: *doomed
    moves: [dig, dig, dig, dig, dig]
    expect: {over: true, winners: [p3]}
  - name: Burying the traitor wins for every miner
    given:
      zones:
        seam: [cave_in, gold]
        p1.role: [miner]
        p2.role: [miner]
        p3.role: [traitor]
        p4.role: [miner]
        p1.hand: [after_you]
      play: {turns: full_turn, until: seam is empty}
    moves: [play after you, send Player 3 ahead]
    expect: {over: true, winners: [p1, p2, p4]}
  - name: The sixth gold wins at once, also for a miner who is buried
    given:
      players: 3
      set: {p3.buried: true}
      zones:
        cart: [gold, gold, gold, gold, gold]
        p1.hand: [gold]
        p1.role: [miner]
        p2.role: [traitor]
        p3.role: [miner]
      play: {turns: full_turn, until: seam is empty}
    moves: [play gold]
    expect: {over: true, winners: [p1, p3]}
