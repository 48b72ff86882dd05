format: 1
extends: scopa
strategies:
  simple:
    - {action: play_card, highest: count(catch)}
