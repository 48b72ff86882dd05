format: 1
name: Draw twos
about: After a two, the next player draws two cards, or plays another two and passes on the total.
extends: crazy-eights

variables:
  cards_owed: 0

actions:
  play_card:
    pick:
      card: {where: cards_owed is 0 or card.rank is 2, why: Only another two answers a two.}
  play_wild: {when: cards_owed is 0, why: "Only an eight is wild, and not against a two."}
  take_the_penalty:
    about: Draw all the cards owed. That ends your turn.
    alongside: play_card
    when: cards_owed > 0
    do: [{draw: cards_owed, from: deck, to: hand}, {reset: cards_owed}]

rules:
  twos_add_up: {after: play_card, if: card.rank is 2, do: {add: {cards_owed: 2}}}
  nothing_owed_at_first: {before: one_hand, do: {reset: cards_owed}}
