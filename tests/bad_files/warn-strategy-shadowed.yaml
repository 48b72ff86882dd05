format: 1
name: Shadowed
extends: kuhn-poker
strategies:
  bold:
    - bet
    - {action: bet, if: strength > 12}
