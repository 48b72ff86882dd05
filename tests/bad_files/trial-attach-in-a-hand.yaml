format: 1
name: House
extends: duel
components:
  cards:
    list:
      novelty:
        cost: 1
        effect: {if: any(hand), attach: it, to: first(hand)}
