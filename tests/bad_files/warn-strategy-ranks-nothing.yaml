format: 1
name: Ranks nothing
extends: hearts
strategies:
  low:
    - {action: play_card, lowest: count(hand)}
