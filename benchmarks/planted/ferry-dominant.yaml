format: 1
name: Ferry, where animals may swim
extends: ../games/ferry.yaml
actions:
  let_swim:
    pick: {animal: hand}
    do: [{move: animal, to: shore}, {if: any(deck), draw: 1, from: deck, to: hand}, {score: -1, as: swum}]
play:
  - shuffle: deck
  - {deal: 4, from: deck, to: hand}
  - {turns: [load, let_swim], until: hand is empty}
scoring:
  points:
    swum: {about: One less for each animal that swims.}
