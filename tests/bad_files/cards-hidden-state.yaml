format: 1
name: House
extends: duel
variables:
  poison: {each: piece, seen_by: owner, start: 0}
