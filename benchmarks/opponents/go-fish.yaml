format: 1
extends: go-fish
strategies:
  simple:
    - {action: ask_for, highest: count(hand where rank is wanted)}
