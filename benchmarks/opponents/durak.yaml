format: 1
extends: durak
strategies:
  simple:
    - {action: [attack, beat], lowest: card.value + (if card.suit is trumps then 20 else 0)}
    - {action: throw_in, if: card.suit is not trumps, lowest: card.value}
