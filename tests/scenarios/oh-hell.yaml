format: 1
game: oh-hell
cases:
  - name: Four players go from ten cards down to one and up again
    given: {players: 4}
    expect: {that: [count(sizes) is 19, sum(sizes) is 109, "item(sizes, 10) is 1", hand_size is 10]}
  - name: Seven players start with seven
    given: {players: 7}
    expect: {that: [count(p1.hand) is 7, count(sizes) is 13]}
