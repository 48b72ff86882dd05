format: 1
extends: liars-dice
strategies:
  simple:
    - call_liar
