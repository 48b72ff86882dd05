format: 1
extends: traitor
strategies:
  simple:
    - {action: play_card, if: (card is gold) is (traitor not in role)}
    - dig
