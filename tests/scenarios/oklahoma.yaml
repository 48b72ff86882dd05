format: 1
game: oklahoma
cases:
  - name: With a 4 turned up, 5 is too much deadwood
    given:
      player: p1
      zones: {discard: [4_of_clubs], p1.hand: [5_of_hearts, 4_of_diamonds, 4_of_spades, 3_of_hearts]}
      play: first_turn
    moves: [take discard]
    expect: {legal: [knock and discard 5♥], illegal: [knock and discard 3♥]}
