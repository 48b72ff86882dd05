format: 1
extends: draft
strategies:
  simple:
    - {action: keep, highest: card.points + 2 * held(card.name)}
