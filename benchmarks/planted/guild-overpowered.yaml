format: 1
name: Harbour Guild, with a cheap palace
extends: deck-builder
components:
  cards:
    list:
      palace: {cost: 3, types: [building], points: 8}
