format: 1
name: House
extends: duel
components:
  cards:
    list:
      novelty:
        cost: 1
        effect: {add: {it.power: 1}}
