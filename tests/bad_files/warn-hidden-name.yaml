format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - let: {rounds: 2}
      - say: "{rounds} to go"
