format: 1
game: bitwa-na-morzu
cases:
  - name: The rulebook's round, with yellow, green, purple and red as p1 to p4
    given: {players: 4, set: {starter: p1}, play: round}
    moves:
      - lay sloop
      - lay schooner with small sail
      - lay frigate with big cannon and small chest
      - lay man of war with big chest
    dice: [5, 3, 4, 2, 1]
    expect:
      zones:
        p1.port: [sloop]
        p2.port: [schooner, small_sail]
        p3.port: [frigate, big_cannon, small_chest, big_chest@4]
        p4.port: []
        box: [man_of_war]
      that: starter is p1
  - name: The rulebook's score
    given:
      players: 3
      zones: {p1.port: [schooner, frigate, sloop, big_chest, small_chest@2, big_cannon]}
      play: []
    expect: {scores: [8, 0, 0], winners: [p1]}
  - name: The highest roll starts, and a first move is one of 6 × 22
    given: {players: 3}
    dice: [2, 5, 3]
    expect: {actor: p2, move_count: 132}
  - name: A tie to start is rolled by the tied players alone, until it is settled
    given: {players: 3}
    dice: [6, 1, 6, 4, 4, 2, 3]
    expect: {actor: p3}
  - name: Play goes clockwise from the starter
    given: {players: 4, set: {starter: p4}, play: round}
    moves: [lay sloop]
    expect: {actor: p1}
  - name: A ship carries at most two tokens
    given: {players: 3, set: {starter: p1}, play: round}
    expect:
      legal: [lay brig, lay brig with big sail, lay brig with big sail and small chest]
      illegal: ["lay brig with small sail, big sail and small chest"]
  - name: Others see how many tokens were laid, but not which
    given: {players: 3, set: {starter: p1}, play: round}
    moves: [lay galleon with big sail and big chest]
    expect:
      that: count(p1.sea) is 3
      sees: {p1: [galleon@1, big_sail@1]}
      cannot_see: {p2: [galleon@1, big_sail@1, big_chest@1, sloop@1, small_sail@1]}
  - name: Sails count in the race, and whoever escapes starts the next round
    given: {players: 3, set: {starter: p1}, play: [round, round]}
    moves: [lay sloop, lay galleon, lay brig with big sail]
    dice: [6, 1]
    expect:
      actor: p3
      zones: {p3.port: [brig, big_sail], p1.port: [sloop], box: [galleon]}
      sees: {p1: [big_sail@3, galleon@2]}
  - name: A speed tie below first place is not rolled
    given: {players: 3, set: {starter: p1}, play: round}
    moves: [lay sloop, lay brig, lay schooner]
    dice: [1, 6]
    expect: {zones: {box: [brig], p3.port: [schooner]}}
  - name: The sunk lose chests to the winner, and all else to the box
    given: {players: 3, set: {starter: p1}, play: round}
    moves: [lay sloop, lay galleon with small cannon and big chest, lay frigate]
    dice: [1, 6]
    expect:
      zones: {p3.port: [frigate, big_chest@2], box: [galleon, small_cannon], p2.port: []}
      scores: [1, 0, 4]
  - name: A battle tie is settled by a bare die, without guns
    given: {players: 3, set: {starter: p1}, play: round}
    moves: [lay sloop, lay man of war, lay galleon]
    dice: [1, 3, 2, 2, 3, 4]
    expect: {zones: {box: [man_of_war], p3.port: [galleon]}}
  - name: A tie for last place is rolled too
    given: {players: 4, set: {starter: p1}, play: round}
    moves: [lay sloop, lay man of war, lay galleon, lay galleon]
    dice: [6, 2, 2, 1, 5]
    expect: {zones: {box: [galleon@3], p4.port: [galleon]}}
  - name: Nothing in a port is played again, a captured token included
    given:
      players: 3
      zones: {p1.hand: [brig], p1.supply: [], p1.port: [sloop, big_chest@2]}
      set: {starter: p1}
      play: round
    expect: {moves: [lay brig]}
  - name: A tie goes to the higher sum of chests, and unplayed tokens count nothing
    given:
      players: 3
      zones: {p1.port: [galleon], p2.port: [sloop, big_chest], p3.port: [schooner, small_chest]}
      play: []
    expect: {scores: [3, 3, 3], winners: [p2]}
  - name: Players still level share the win
    given:
      players: 3
      zones: {p1.port: [sloop, small_chest], p3.port: [brig, small_chest]}
      play: []
    expect: {winners: [p1, p3]}
  - name: Dziadek sits third, rolls to start, and lays one ship and one token that nobody sees
    given: {players: 2}
    dice: [1, 2, 6]
    expect:
      actor: p1
      that:
        - p3 is dummy
        - count(p3.sea where kind is ships) is 1
        - count(p3.sea where kind is tokens) is 1
      cannot_see: {p1: [sloop@3, big_chest@3], p2: [sloop@3], p3: [sloop@3, galleon@3]}
  - name: Dziadek fights, scores and can win
    given:
      players: 2
      zones: {p3.hand: [man_of_war], p3.supply: [big_cannon]}
      set: {starter: p1}
      play: round
    moves: [lay sloop, lay galleon with big chest]
    dice: [3, 1]
    expect: {scores: [1, 0, 4], winners: [p3]}
  - name: The options set the rounds and the tokens
    given: {players: 3, options: {rounds: 1, max_tokens: 0}}
    dice: [6, 1, 1, 6, 1]
    moves: [lay sloop, lay brig, lay galleon]
    expect: {over: true, scores: [1, 1, 0]}
  - name: With no tokens allowed, a move is a ship
    given: {players: 3, options: {max_tokens: 0}}
    expect: {move_count: 6}
