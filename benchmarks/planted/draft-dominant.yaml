format: 1
name: Flower Market, where selling pays best
extends: draft
actions:
  sell:
    label: "sell {card}"
    pick: {card: hand}
    do: [{move: card, to: deck}, {score: 6, as: sales}]
phases:
  one_round:
    do:
      - add: {round: 1}
      - {move: cards, to: deck, quiet: true}
      - shuffle: deck
      - {deal: hand_size, from: deck, to: hand}
      - {repeat: hand_size, do: [{turns: [keep, sell], together: true}, pass_hands]}
      - {for: player, in: players, do: score_flowers}
      - score_ferns
scoring:
  points:
    sales: {about: Six for each card sold.}
