format: 1
name: Long voyage
about: The lighthouses do not end the game, and the broker takes 2 off.
extends: deck-builder
terms: {closing_time: sold_out >= empty_piles}
components:
  cards:
    list:
      broker: {gives: {to: supply, cost: {add: -2, at_least: 1}},
               text: "Draw a card. One more action. The supply is cheaper by 2, down to 1."}
