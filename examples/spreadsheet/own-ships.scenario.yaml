format: 1
game: own-ships.yaml
cases:
  - name: The sheet's ships are the whole hand
    given: {players: 3, play: []}
    expect:
      zones: {p1.hand: [łódź, łódź, caravel, caravel, great_galleon, fire_ship]}
      that: sum(p1.hand by treasure) is 10
