format: 1
extends: duel
strategies:
  simple:
    - {action: play_card, highest: card.cost}
    - attack
    - {action: block, if: blocker.health > attacker.power}
    - end_turn
