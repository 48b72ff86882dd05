format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - {set: {starter: next(starter, 2)}}
