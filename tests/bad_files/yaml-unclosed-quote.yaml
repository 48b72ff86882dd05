format: 1
name: House
extends: bitwa-na-morzu
about: "Three rounds
options:
  rounds: 3
