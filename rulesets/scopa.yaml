format: 1
name: Scopa
about: Capture cards from the table by matching their value. Four players form two partnerships.
credit: Traditional, from Italy.
group: Capturing and counting
include: match
players: {min: 2, max: 4, teams: if count(players) is 4 then 2 else 0}

options:
  target_score: 11
  last_card_sweeps: {default: false, about: Clearing the table with the last card is a sweep too}

components:
  cards:
    about: "The Italian pack: coins ♦, cups ♥, swords ♠ and batons ♣. Pictures count 8, 9 and 10."
    start: deck
    name: "{value} of {suit}"
    label: "{value}{symbol}"
    shows: []
    sort_by: value
    every:
      suit:
        coins: {symbol: ♦, colour: red}
        cups: {symbol: ♥, colour: red}
        swords: {symbol: ♠}
        batons: {symbol: ♣}
      value: 1..10

zones:
  deck: {seen_by: nobody}
  table: {seen_by: all}
  hand: {each: player, seen_by: owner}
  captured: {each: player, seen_by: all, layout: pile}

variables:
  last_taker: {holds: player}

terms:
  card.combinations:
    means: sums(table by value, card.value)
    why: A capture must add up to the value of the card that you play.
  card.catches:
    label: possible catches
    means: combinations where count(it) is 1 otherwise combinations
    why: A single card of the same value must be captured before several.
  card.prime: {by: value, table: {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}, else: 10}
  player.haul: team.captured
  player.best_four:
    if count(distinct(haul by suit)) < 4 then 0 else sum(groups(haul by suit) by max(it by prime))
  target_reached:
    about: >-
      The match ends after a hand in which one side is alone in the lead, with {target_score} or
      more.
    means: any(players where score >= target_score) and count(most(teams by score)) is 1
  cards_remain: any(deck) or any(players.hand)

actions:
  play_card:
    about: >-
      Play a card. It must capture a card of equal value if there is one, or else several that add
      up to it, and goes with them to your pile. Otherwise it stays on the table. Clearing the table
      is a sweep[if not last_card_sweeps: , except with the last card of a hand].
    label: "play {card}[ and take {catch}]"
    pick:
      card: hand
      catch: {from: card.catches, if_any: true}
    do:
      - {move: card, to: table}
      - if: any(catch)
        then:
          - capture(card + catch)
          - {if: table is empty and (cards_remain or last_card_sweeps), score: 1, as: sweeps}

phases:
  one_hand:
    about: >-
      Deal three cards each. Starting after the dealer, take turns until they are played, and deal
      three more, until the deck is used up. What is left on the table goes to whoever captured
      last.
    do:
      - lay_table
      - while: any(deck)
        do:
          - {deal: 3, from: deck, to: hand}
          - {turns: play_card, from: next(dealer), until: hand is empty}
      - clear_table
      - score_hand
  lay_table:
    about: >-
      Shuffle all the cards, and turn four up on the table. If three or four of them are tens, start
      again.
    do:
      - reset: last_taker
      - {move: cards, to: deck, quiet: true}
      - until: any(table) and count(table where value is 10) < 3
        do: [{move: table, to: deck, quiet: true}, {shuffle: deck}, {draw: 4, from: deck, to: table}]
  capture(taken):
    - {move: taken, to: captured}
    - set: {last_taker: player}
  clear_table:
    - {if: last_taker is not nothing, move: table, to: last_taker.captured}
  score_hand:
    - {score: 1, to: only(most(teams by count(haul))), as: most_cards}
    - {score: 1, to: only(most(teams by count(haul where suit is coins))), as: most_coins}
    - {score: 1, to: teams where 7_of_coins in haul, as: settebello}
    - {score: 1, to: only(most(teams where best_four > 0 by best_four)), as: primiera}

scoring:
  about: A tie for cards, coins or primiera scores for nobody.
  points:
    sweeps: {about: "1 for each sweep[if not last_card_sweeps: , except with the last card of a hand]."}
    most_cards: {about: 1 a hand for the most cards.}
    most_coins: {about: 1 a hand for the most coins.}
    settebello: {about: 1 a hand for the seven of coins.}
    primiera:
      about: >-
        1 a hand for the highest total of a side's best card in each suit. A 7 counts 21, a 6 18 and
        a 1 16; the 5, 4, 3 and 2 count 15, 14, 13 and 12; and the others 10. A side must hold all
        four suits.
