format: 1
name: Fails
extends: goofspiel
measures:
  per_card: 91 / count(deck)
