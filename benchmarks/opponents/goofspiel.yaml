format: 1
extends: goofspiel
strategies:
  simple:
    - {action: bid, if: card.value is top(pot).value}
