format: 1
name: Two
extends: kuhn-poker
strategies:
  bold: {in_playouts: true, prefer: [bet, call]}
  timid: {in_playouts: true, prefer: [check, fold]}
