format: 1
extends: leduc-poker
strategies:
  simple:
    - {action: [bet, raise], if: strength > 12}
    - {action: [check, call]}
