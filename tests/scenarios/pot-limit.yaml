format: 1
game: pot-limit
cases:
  - name: With blinds of 1 and 2, the first player may raise to 7
    expect: {legal: [raise to 4, raise to 7], illegal: [raise to 8]}
