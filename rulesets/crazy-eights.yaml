format: 1
name: Crazy Eights
about: Shed your cards by matching the suit or rank of the last one played. Eights are wild.
credit: Traditional.
group: Shedding
include: [standard-deck, match]
players: {min: 2, max: 7}

options:
  hands: 1
  first_eight_goes_back: {default: false, about: An eight turned up at the start is shuffled back}

zones:
  deck: {refill: discard except top(discard), may_run_out: true}
  discard: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}

variables:
  suit_to_follow: {holds: suit}
  passes: {start: 0, quiet: true}

terms:
  hand_size: if count(players) is 2 then 7 else 5
  card.wild: rank is 8
  card.matches:
    means: suit is suit_to_follow or rank is top(discard).rank
    why: You must follow {suit_to_follow}, or match the rank of {top(discard)}.
  card.penalty: if wild then 50 else min(number, 10)
  can_draw: any(deck) or count(discard) > 1
  hand_over:
    about: The hand ends when somebody has no cards, or when everyone has passed in a row.
    means: any(players where hand is empty) or passes is count(players)

actions:
  play_card:
    about: Play a card of the suit to follow, or of the same rank as the last card.
    label: "play {card}"
    pick: {card: hand where matches and not wild}
    do:
      - {move: card, to: discard}
      - set: {suit_to_follow: card.suit, passes: 0}
  play_wild:
    about: Play an eight on anything, and name the suit to follow unless you are going out.
    label: "play {card}[ and name {choice}]"
    pick:
      card: hand where wild
      choice: {from: suits, where: count(hand) > 1, if_any: true}
    why: Only an eight is wild.
    do:
      - {move: card, to: discard}
      - set: {suit_to_follow: choice otherwise card.suit, passes: 0}
  draw_card:
    about: If you cannot play, draw one card. That ends your turn.
    last_resort: true
    when: can_draw
    why: You may draw only if you cannot play, and there are cards to draw.
    do: {draw: 1, from: deck, to: hand}
  pass:
    about: If you can neither play nor draw, pass.
    last_resort: true
    when: not can_draw
    why: You may pass only if you can neither play nor draw.
    do: {add: {passes: 1}}

phases:
  one_hand:
    about: >-
      Take turns, starting after the dealer. Then everyone shows the cards that they have left, and
      scores them.
    do:
      - fresh_deck
      - {deal: hand_size, from: deck, to: hand, about: "Deal {hand_size} cards from the deck to each player."}
      - about: >-
          Turn up a card to start the discard pile. If it is an eight, [if first_eight_goes_back:
          shuffle it back and try again][if not first_eight_goes_back: turn up another on top of
          it].
        until: any(discard) and not top(discard).wild
        do:
          - {if: first_eight_goes_back and any(discard), then: [{move: discard, to: deck}, {shuffle: deck}]}
          - {draw: 1, from: deck, to: discard}
      - set: {suit_to_follow: top(discard).suit, passes: 0}
      - take_turns
      - score_hand
  take_turns:
    - {turns: [play_card, play_wild, draw_card, pass], from: next(dealer), until: hand_over}
  score_hand:
    - reveal: players.hand
    - {for: player, in: players, do: {score: sum(hand by penalty), as: cards_left}}

strategies:
  steady:
    about: Plays from its longest suit, and keeps its eights till it must.
    in_playouts: true
    prefer:
      - {action: play_card, highest: 5 * count(hand where suit is card.suit) + card.penalty}
      - {action: play_wild, highest: count(hand where suit is choice and not wild)}

scoring:
  points:
    cards_left: {about: "An eight counts 50, a picture 10, an ace 1, and other cards their number."}
  wins: lowest
