format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - {if: top(starter.sea).guns > 1, say: Armed}
