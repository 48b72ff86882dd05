format: 1
extends: holdem
strategies:
  simple:
    - check
    - {action: call, if: top_bet <= 10 or same(hand by rank) or any(hand where rank in board.rank)}
    - fold
