format: 1
extends: hearts
strategies:
  simple:
    - {action: pass_cards, highest: sum(three by value)}
    - {action: play_card, if: led is not nothing and card.suit is not led, highest: card.value + card.penalty}
    - {action: play_card, lowest: card.value}
