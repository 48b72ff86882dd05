format: 1
name: Flower Market, with weeds
extends: draft
components:
  cards:
    list:
      weed: {count: 6, text: It is worth nothing.}
