format: 1
game: briscola.yaml
cases:
  - name: The pack holds 120 points, also for three
    given: {players: 3}
    expect: {that: [sum(cards by points) is 120, count(cards) is 39]}
  - name: A 3 beats a king
    given:
      zones: {p1.hand: [king_of_cups], p2.hand: [3_of_cups]}
      set: {leader: p1, trumps: coins}
      play: trick
    moves: [play king of cups, play 3 of cups]
    expect: {scores: [0, 14]}
  - name: One may trump while able to follow, and the loser draws the turned-up card last
    given:
      zones:
        deck: [5_of_swords]
        turned_up: [ace_of_coins]
        p1.hand: [ace_of_cups]
        p2.hand: [2_of_coins, 4_of_cups]
      set: {leader: p1, trumps: coins}
      play: [trick, draw_cards]
    moves: [play ace of cups, play 2 of coins]
    expect:
      scores: [0, 11]
      zones: {p1.hand: [ace_of_coins], p2.hand: [4_of_cups, 5_of_swords]}
      sees: {p2: [ace_of_coins]}
