format: 1
name: Captures add up to 15
extends: re-dei-sette-mari
terms:
  ship.catches: sums(field by value, 15 - ship.value)
