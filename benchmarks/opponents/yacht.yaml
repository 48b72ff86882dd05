format: 1
extends: yacht
strategies:
  simple:
    - {action: fill_in, if: rolls is rolls_a_turn or box.worth >= 25, highest: box.worth}
    - {action: roll_again, if: same(dice_to_keep by face), highest: count(dice_to_keep)}
