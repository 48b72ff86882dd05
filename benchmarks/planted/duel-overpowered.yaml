format: 1
name: Hedge War, with a mighty mouse
extends: duel
components:
  cards:
    list:
      mouse: {power: 5, health: 5}
