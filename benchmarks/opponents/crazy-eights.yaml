format: 1
extends: crazy-eights
strategies:
  simple:
    - {action: play_card, highest: card.penalty}
    - {action: play_wild, highest: count(hand where suit is choice)}
