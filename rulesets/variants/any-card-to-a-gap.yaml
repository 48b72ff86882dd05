format: 1
name: Any card to a gap
about: An empty column takes any card, and not only a king. In return, what is built stays built.
extends: klondike

terms:
  card.fills_a_gap: true
actions:
  shift: {pick: {card: top(waste) + tableau}}
