format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - {move: hand, to: box}
