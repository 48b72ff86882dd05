format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - {mvoe: box, to: starter.port}
