format: 1
extends: euchre
strategies:
  simple:
    - {action: play_card, highest: card.strength + card.height}
