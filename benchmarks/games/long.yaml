format: 1
name: Long haul
about: Nothing but its length is of interest. Each move scores a card and draws another.
players: 2
options:
  rounds: {default: 1000, about: How many moves are made.}
components:
  cards:
    every: {suit: [red, green, blue, gold], value: 1..13}
    start: stock
zones:
  stock: {seen_by: nobody, refill: spent}
  spent: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
variables:
  made: 0
actions:
  lay:
    label: "lay {card}"
    pick: {card: hand}
    do:
      - {score: card.value, as: laid}
      - {move: card, to: spent}
      - {draw: 1, from: stock, to: hand}
      - add: {made: 1}
play:
  - shuffle: stock
  - {deal: 5, from: stock, to: hand}
  - {turns: lay, until: made >= rounds}
scoring:
  points:
    laid: {about: The values of the cards that you have laid.}
