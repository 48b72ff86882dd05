format: 1
name: House
extends: re-dei-sette-mari
scoring:
  points:
    bonus: count(destroyed where faction is pirate)
