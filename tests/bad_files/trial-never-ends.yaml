format: 1
name: Tiny
players: 2
components:
  cards: {start: deck, every: {value: 1..6}}
zones:
  deck: {seen_by: nobody}
  hand: {each: player, seen_by: owner}
  table: {each: player, seen_by: all}
actions:
  lay:
    pick: {card: hand}
    about: It forgets to move the card.
play:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
  - {until: any(players.table), do: {turns: lay}}
scoring:
  points:
    laid: sum(table by value)
