format: 1
name: Any card to a gap
about: An empty column takes any card, and not only a king.
extends: klondike

terms:
  card.fills_a_gap: true
