format: 1
game: neighbours-only
cases:
  - name: The player opposite the defender may not throw in
    given:
      players: 4
      set: {attacker: p1, trumps: spades}
      zones: {p1.hand: [9_of_hearts], p2.hand: [6_of_hearts, 7_of_hearts, 8_of_hearts], p3.hand: [9_of_clubs, ace_of_clubs], p4.hand: [9_of_diamonds], deck: []}
      play: bout
    moves: [attack with 9♥, give up, throw in 9♣]
    expect: {over: true, zones: {p4.hand: [9_of_diamonds]}}
