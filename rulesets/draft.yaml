format: 1
name: Flower Market
about: Keep one card, pass the rest on, and gather the bunches that are worth the most.
credit: Made for cardrules, in the manner of Phil Walker-Harding's Sushi Go!
group: Secret choices

players: {min: 2, max: 5, default: 3}

options:
  rounds: {default: 3, min: 1, max: 6}

components:
  cards:
    start: deck
    while_in: table
    shows: [points]
    defaults: {types: [], points: 0}
    list:
      white_rose: {count: 5, types: [rose], points: 1, colour: grey}
      pink_rose: {count: 8, types: [rose], points: 2, colour: purple}
      red_rose: {count: 5, types: [rose], points: 3, colour: red}
      tulip: {count: 12, colour: orange, text: 5 points for every two.}
      iris: {count: 12, colour: blue, text: 10 points for every three.}
      daisy: {count: 12, colour: yellow, text: "1, 3, 6, 10 or 15 points for one to five."}
      fern: {count: 12, colour: green, text: 6 points for the most.}
      vase:
        count: 6
        text: Your next rose stands in it, and is worth three times as much.
        whenever:
          moved: flower
          to: table
          if: rose in flower.types and flower in table and is_loose(flower) and no(it.attached)
          do: {attach: flower, to: it}
        gives: {to: it.attached, points: {times: 3}}

zones:
  deck: {seen_by: nobody}
  hand: {each: player, seen_by: owner}
  table: {each: player, seen_by: all, layout: hand}

variables:
  round: 0

terms:
  hand_size: 11 - count(players)
  is_loose(card): card.host is nothing
  held(title): count(table where name is title)
  player.ferns: held(fern)
  daisy_chain: {let: {length: "min(held(daisy), 5)"}, means: length * (length + 1) / 2}

actions:
  keep:
    about: Everyone chooses a card at the same time, and lays it face up.
    label: "keep {card}"
    pick: {card: hand}
    do: {move: card, to: table}

phases:
  one_round:
    about: >-
      Everyone keeps a card, and then passes the rest on, until all {hand_size} are kept. Then score the flowers
      on your table.
    do:
      - {add: {round: 1}, about: ""}
      - {move: cards, to: deck, quiet: true, about: Gather all the cards.}
      - shuffle: deck
      - {deal: hand_size, from: deck, to: hand, about: "Deal each player {hand_size} cards."}
      - {repeat: hand_size, do: [{turns: keep, together: true}, pass_hands]}
      - {for: player, in: players, do: score_flowers}
      - score_ferns
  pass_hands:
    about: The hands go to the next player.
    do:
      - {if: any(players.hand), pass: hand, to: next(player)}
  score_flowers:
    - {score: sum(table by points), as: roses}
    - {score: 5 * round_down(held(tulip) / 2), as: tulips}
    - {score: 10 * round_down(held(iris) / 3), as: irises}
    - {score: daisy_chain, as: daisies}
  score_ferns:
    - let: {best: most(players by ferns) where ferns > 0}
    - {if: any(best), score: round_down(6 / count(best)), to: best, as: most_ferns}

play:
  - {repeat: rounds, do: one_round, about: "Play {rounds} rounds."}

scoring:
  points:
    roses: {about: "The points printed on them, trebled for one in a vase."}
    tulips: {about: 5 for every two.}
    irises: {about: 10 for every three.}
    daisies: {about: "1, 3, 6, 10 or 15 for one to five."}
    most_ferns: {about: "6 for the most, shared out and rounded down."}
