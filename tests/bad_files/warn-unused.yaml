format: 1
name: Tiny
players: 2
components:
  cards: {start: deck, every: {value: 1..6}}
zones:
  deck: {seen_by: nobody}
  hand: {each: player, seen_by: owner}
  table: {each: player, seen_by: all}
variables:
  bonus: 0
actions:
  lay:
    pick: {card: hand}
    do: {move: card, to: table}
play:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
  - turns: lay
scoring:
  points:
    laid: sum(table by value)
