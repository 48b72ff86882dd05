format: 1
name: No dash
extends: kuhn-poker
strategies:
  bold:
    action: bet
