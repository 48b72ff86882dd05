format: 1
name: House
extends: duel
variables:
  poison: {each: piece, while_in: feild, start: 0}
