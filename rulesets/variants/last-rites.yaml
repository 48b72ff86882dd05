format: 1
name: Last rites
about: Whenever one of your creatures dies, you draw a card.
extends: duel

rules:
  last_rites: {moved: body, from: field, to: compost, if: creature in body.types, do: draw_a_card}
