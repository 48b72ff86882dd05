format: 1
name: Harbour Guild, with a folly
extends: deck-builder
components:
  cards:
    list:
      folly: {cost: 6, types: [building], text: It does nothing.}
