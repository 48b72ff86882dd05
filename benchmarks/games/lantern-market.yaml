format: 1
name: Lantern market
about: Bid for lanterns in secret. Those of your own secret colour are worth double.
players: 3
components:
  lanterns: {start: stall, every: {shade: [red, green, gold], glow: 1..4}}
  wishes: {start: bag, name: "{shade} wish", copies: 2, every: {shade: [red, green, gold]}}
zones:
  stall: {seen_by: nobody}
  bag: {seen_by: nobody}
  counter: {seen_by: all}
  wish: {each: player, seen_by: owner}
  porch: {each: player, seen_by: all}
variables:
  coins: {each: player, start: 12}
  offered: {each: player, start: 0}
actions:
  bid:
    pick: {amount: "0..min(coins, 6)"}
    do: {set: {offered: amount}}
play:
  - shuffle: [stall, bag]
  - {deal: 1, from: bag, to: wish}
  - about: The highest bidder pays, and takes all on the counter. After a tie, the lanterns stay.
    repeat: 9
    do:
      - {draw: 1, from: stall, to: counter}
      - {turns: bid, together: true}
      - let: {buyer: only(most(players by offered))}
      - if: buyer is not nothing
        then: [{add: {buyer.coins: -buyer.offered}}, {move: counter, to: buyer.porch}]
  - reveal: players.wish
scoring:
  points:
    light: sum(porch by glow)
    wished: sum(porch where shade in wish.shade by glow)
    savings: round_down(coins / 2)
