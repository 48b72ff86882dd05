format: 1
name: Scopa
about: Capture cards from the table by matching their value. Four players form two partnerships.
credit: Traditional, from Italy.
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
    means: combinations where count(it) is 1 otherwise combinations
    why: A single card of the same value must be captured before several.
  card.prime: {by: value, table: {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}, else: 10}
  player.haul: team.captured
  player.best_four:
    about: The best card of each suit added up, by a side that holds all four suits.
    means: if count(distinct(haul by suit)) < 4 then 0 else sum(groups(haul by suit) by max(it by prime))
  target_reached:
    about: One side has reached the target, and is alone in the lead.
    means: any(players where score >= target_score) and count(most(teams by score)) is 1
  cards_remain: any(deck) or any(players.hand)

actions:
  play_card:
    about: >-
      Play a card. It must capture a card of equal value if there is one, or else several that
      add up to it. Otherwise it stays on the table.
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
    - lay_table
    - while: any(deck)
      do:
        - {deal: 3, from: deck, to: hand}
        - {turns: play_card, from: next(dealer), until: hand is empty}
    - clear_table
    - score_hand
  lay_table:
    about: Shuffle and turn up four cards. If three or four of them are tens, start again.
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
    sweeps: {about: 1 for each play that clears the table.}
    most_cards: {about: 1 a hand for the most cards.}
    most_coins: {about: 1 a hand for the most coins.}
    settebello: {about: 1 a hand for the seven of coins.}
    primiera: {about: "1 a hand for the best four: 7 counts 21, 6 18, 1 16, 5 to 2 15 to 12, others 10."}
