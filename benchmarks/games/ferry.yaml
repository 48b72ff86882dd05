format: 1
name: Ferry
about: Load animals on one ferry. Whoever takes it past 12 must keep them all. Fewest wins.
players: 3
components:
  animals: {start: deck, name: "{weight}", copies: 4, every: {weight: 0..7}}
zones:
  deck: {seen_by: nobody}
  ferry: {seen_by: all}
  shore: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
  soaked: {each: player, seen_by: all}
actions:
  load:
    about: At exactly 12 the ferry sails, and nobody keeps its animals.
    pick: {animal: hand}
    do:
      - {move: animal, to: ferry}
      - {if: sum(ferry by weight) is 12, move: ferry, to: shore}
      - {if: sum(ferry by weight) > 12, move: ferry, to: soaked}
      - {if: any(deck), draw: 1, from: deck, to: hand}
play:
  - shuffle: deck
  - {deal: 4, from: deck, to: hand}
  - {turns: load, until: hand is empty}
scoring:
  wins: lowest
  points: {wet: count(soaked)}
