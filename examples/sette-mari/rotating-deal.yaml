format: 1
name: The deal rotates
extends: re-dei-sette-mari
rules:
  pass_the_deal: {after: round, do: {set: {dealer: next(dealer)}}}
