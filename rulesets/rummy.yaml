format: 1
name: Rummy
about: Draw, lay down sets and runs, and discard. The first to go out scores the others' cards.
credit: Traditional.
group: Drawing and exchanging
include: [standard-deck, match]
players: {min: 2, max: 6}

options:
  reshuffles: {default: 1, min: 0, max: 5, about: Times in a hand that the discards form a new deck}
  going_rummy_doubles: {default: false, about: Going out in one turn with nothing laid down before pays double}

components:
  cards: {sort_by: [suit, number]}

zones:
  discard: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
  meld: {count: 17, seen_by: all, layout: hand}

variables:
  just_taken: {holds: piece, quiet: true, label: card just taken}
  reshuffled: 0

terms:
  hand_size: if count(players) is 2 then 10 else if count(players) <= 4 then 7 else 6
  card.points: min(number, 10)
  player.deadwood: sum(hand by points)
  is_meld(group): same(group by rank) or (same(group by suit) and consecutive(group by number))
  hand_over:
    about: The hand ends when somebody has no cards, or the deck has run out for good.
    means: deck is empty or any(players where hand is empty)

actions:
  draw_from_deck:
    about: Take the top card of the deck.
    do: [{draw: 1, from: deck, to: hand}, {reset: just_taken}]
  take_discard:
    about: Take the top card of the discard pile.
    when: any(discard)
    do: [{set: {just_taken: top(discard)}}, {draw: 1, from: discard, to: hand}]
  lay_down:
    about: Lay down three or more of a rank, or three or more in a row in one suit. Aces are low.
    label: "lay down {group}"
    pick:
      group: sets(hand by rank, 3) + runs(hand by number per suit, 3)
    why: A meld is three or more of a rank, or three or more in a row in one suit.
    do: {move: group, to: first(meld where it is empty)}
  lay_off:
    about: Add a card to anyone's set or run.
    label: "add {card} to {target}"
    pick:
      target: meld where any(it)
      card: hand where is_meld(target + it)
    why: A card must fit a set or a run that is on the table.
    do: {move: card, to: target}
  throw_away:
    about: End your turn. You may not throw back the discard just taken, unless it is your last card.
    label: "discard {card}"
    pick: {card: hand except just_taken otherwise hand}
    why: You cannot throw back the card that you have just taken.
    do: [{move: card, to: discard}, {end: melding}]

phases:
  one_hand:
    about: Take turns, starting after the dealer, and then score.
    do:
      - reset: reshuffled
      - fresh_deck
      - {deal: hand_size, from: deck, to: hand, about: "Deal {hand_size} cards from the deck to each player."}
      - {draw: 1, from: deck, to: discard}
      - {turns: full_turn, from: next(dealer), until: hand_over}
      - score_hand
  full_turn:
    about: >-
      Take a card from the deck or the discard pile. Lay down and add as much as you like, and then
      discard one. [if going_rummy_doubles: If you get rid of all {hand_size} cards in one turn, with nothing laid down before,
      you have gone rummy, and score double.] [if reshuffles > 0: A hand allows
      {reshuffles} reshuffles.]
    do:
      - let: {cards_at_first: count(hand)}
      - ask: [draw_from_deck, take_discard]
      - melding
      - if: going_rummy_doubles and hand is empty and cards_at_first is hand_size
        then: [{say: "{player} goes rummy"}, {score: sum(others by deadwood), as: cards_caught}]
      - {if: deck is empty and reshuffled < reshuffles, then: reshuffle}
  melding:
    - {while: any(hand), do: {ask: [lay_down, lay_off, throw_away]}}
  reshuffle:
    about: When the deck runs out, shuffle all the discards but the top one to make a new deck.
    do:
      - {move: discard except top(discard), to: deck}
      - shuffle: deck
      - add: {reshuffled: 1}
  score_hand:
    about: >-
      Whoever went out scores the cards left in the other hands. If nobody did, the lowest hand
      scores what each of the others has more.
    do:
      - reveal: players.hand
      - let: {lowest_hand: min(players by deadwood)}
      - score: sum(players by deadwood - lowest_hand)
        to: least(players by deadwood)
        as: cards_caught

strategies:
  steady:
    about: Lays down all that it can, and keeps the cards that go together.
    in_playouts: true
    prefer:
      - {action: lay_down, highest: count(group)}
      - lay_off
      - action: take_discard
        if: any(sets(hand + top(discard) by rank, 3) + runs(hand + top(discard) by number per suit, 3))
      - draw_from_deck
      - action: throw_away
        lowest: >-
          8 * count(hand where rank is card.rank or (suit is card.suit and abs(number - card.number) is 1))
          - card.points

scoring:
  points:
    cards_caught:
      about: >-
        A picture is 10, an ace 1, and any other card its number. [if going_rummy_doubles: They count
        double for a player who has gone rummy, with all {hand_size} cards.]
