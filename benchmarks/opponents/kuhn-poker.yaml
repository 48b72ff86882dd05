format: 1
extends: kuhn-poker
strategies:
  simple:
    - {action: [bet, call], if: strength > 11}
    - {action: [check, fold]}
