format: 1
name: Known edge
about: >-
  Bid in secret for five prizes. The seats are alike, but a lot may give the game to the first.
  So that seat wins exactly 50% plus the edge.
players: 2
options:
  edge: {default: 0, min: 0, max: 50}
  idle_shuffles: {default: 0, min: 0, max: 999, about: "They change only the luck of training."}
components:
  bids: {each: player, start: hand, name: "bid {value}", every: {value: 1..5}}
  prizes: {start: deck, name: "prize {value}", every: {value: 1..5}}
  die: {faces: 1..50}
zones:
  deck: {seen_by: nobody}
  middle: {seen_by: all}
  box: {seen_by: all}
  hand: {each: player, seen_by: all}
  laid: {each: player, seen_by: all}
actions:
  bid: {pick: {card: hand}, do: {move: card, to: laid}}
play:
  - {repeat: idle_shuffles, do: {shuffle: deck}}
  - shuffle: deck
  - repeat: 5
    do:
      - {draw: 1, from: deck, to: middle}
      - {turns: bid, together: true}
      - let: {buyer: only(most(players by sum(laid by value)))}
      - {if: buyer is not nothing, score: sum(middle by value), to: buyer, as: prizes}
      - {move: middle + players.laid, to: box}
  - {roll: die, as: lot}
  - {if: lot <= edge, score: 100, to: seat(1), as: prizes}
scoring:
  points: {prizes: {about: The values of the prizes won.}}
