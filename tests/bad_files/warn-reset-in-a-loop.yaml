format: 1
name: House
extends: hearts
rules:
  house:
    after: trick
    do: {for: player, in: players, do: {if: tricks > 5, reset: tricks}}
