format: 1
name: House
extends: bitwa-na-morzu
play:
  • repeat: 2
    do: round
