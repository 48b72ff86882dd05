format: 1
name: Hedge War, with a useless weasel
extends: duel
components:
  cards:
    list:
      weasel: {cost: 6, power: 0}
