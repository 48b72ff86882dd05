format: 1
extends: oh-hell
strategies:
  simple:
    - {action: make_bid, if: number <= count(hand where value > 12 or suit is trumps), highest: number}
    - {action: play_card, if: tricks < bid, highest: card.strength + card.value}
    - {action: play_card, lowest: card.strength + card.value}
