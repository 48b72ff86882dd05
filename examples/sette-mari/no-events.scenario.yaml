format: 1
game: no-events.yaml
cases:
  - name: Only the 40 ships are dealt
    given: {players: 2}
    moves: [choose pirati, choose corsari]
    expect: {that: [count(deck) is 34, count(deck + players.hand where kind is ships) is 40]}
