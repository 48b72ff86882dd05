format: 1
name: Gin rummy
about: Draw and discard until nearly all of your hand is in sets and runs, and then knock.
credit: Traditional; said to be by Elwood and Graham Baker.
group: Drawing and exchanging

include: [standard-deck, match]

players: 2

options:
  hands: 1
  knock_limit: {default: 10, min: 0, max: 30, about: The most deadwood that you may knock with}
  gin_bonus: {default: 25, min: 0, max: 100}
  undercut_bonus: {default: 25, min: 0, max: 100}
  tie_undercuts: {default: true, about: Equal deadwood wins the undercut bonus}
  throw_back: {default: false, about: You may discard the card that you just took from the discards}
  last_chance: {default: false, about: The very last discard may be taken to knock with}

components:
  cards: {sort_by: [suit, number]}

zones:
  discard: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
  meld: {count: as_needed, seen_by: all, layout: hand}

variables:
  just_taken: {holds: piece, quiet: true, label: card just taken}

terms:
  card.points: min(number, 10)
  is_meld(group): same(group by rank) or (same(group by suit) and consecutive(group by number))
  best_melds(held):
    about: >-
      A meld is three or more of a rank, or three or more in a row in one suit, with aces low. Your
      deadwood is the cards outside your melds: 10 for a picture, 1 for an ace, and others their
      number.
    means: best_cover(sets(held by rank, 3) + runs(held by number per suit, 3) by sum(it by points))
  unmatched(held):
    label: deadwood
    means: sum(held by points) - sum(best_melds(held) by sum(it by points))
  good_melds(held):
    label: melds that leave the least deadwood
    means: >-
      sets(held by rank, 3) + runs(held by number per suit, 3)
      where is_meld(it) and unmatched(held except it) is unmatched(held)
  tied_melds(held):
    label: rival melds
    about: If the knocker's cards make the same deadwood in several ways, the knocker chooses.
    let:
      good: good_melds(held)
      longest: good as one where no(good where count(it) > count(one) and no(one except it))
    means: longest as one where count(longest where count(one except it) < count(one)) > 1
  knocks(held):
    label: knocking discards
    about: Your deadwood after the discard must be {knock_limit} or less.
    means: held where unmatched(held except it) <= knock_limit
    why: To knock, your deadwood after the discard must be {knock_limit} or less.
  player.deadwood: {means: unmatched(hand), shown: true}
  player.spare:
    label: spare cards
    about: >-
      [if not throw_back: You may not discard the card that you have just taken from the discard
      pile.]
    means: if throw_back then hand else hand except just_taken
    why: "[if not throw_back: You cannot throw back the card that you have just taken.]"

actions:
  draw_from_deck:
    about: Take the top card of the deck.
    do: [{draw: 1, from: deck, to: hand}, {reset: just_taken}]
  take_discard:
    about: Take the top card of the discard pile.
    do: [{set: {just_taken: top(discard)}}, {draw: 1, from: discard, to: hand}]
  decline:
    about: At the start, leave the first discard. If both do, the first player draws from the deck.
    do: {end: turn}
  throw_away:
    about: Discard a card, which ends your turn.
    label: "discard {card}"
    pick: {card: spare}
    do: {move: card, to: discard}
  knock:
    about: Discard, and lay down your melds, which ends the hand. With no deadwood at all, it is gin.
    label: "knock and discard {card}"
    pick: {card: knocks(hand) where it in spare}
    why: To knock, your deadwood after the discard must be {knock_limit} or less.
    do: [{move: card, to: discard}, "count_up(player, next(player))", {end: one_hand}]
  lay_off:
    about: After a knock that is not gin, the other player may add cards to the knocker's melds.
    label: "add {card} to {target}"
    pick: {target: meld, card: hand where is_meld(target + it)}
    why: A card must fit one of the knocker's sets or runs.
    do: {move: card, to: target}

phases:
  one_hand:
    about: >-
      The player after the dealer may take the first discard, and if not, the dealer may. If neither
      does, the first player draws from the deck. Then take turns.
    do:
      - fresh_deck
      - reset: just_taken
      - {deal: 10, from: deck, to: hand, starting_with: next(dealer)}
      - {draw: 1, from: deck, to: discard}
      - {turns: first_turn, from: next(dealer)}
      - {for: player, in: [next(dealer)], do: [{ask: draw_from_deck}, finish_turn]}
      - take_turns(dealer)
  first_turn:
    - ask: [take_discard, decline]
    - finish_turn
    - take_turns(next(player))
  take_turns(first_player):
    - {turns: full_turn, from: first_player, until: false}
  full_turn:
    about: >-
      Take a card, and then discard or knock. When only two cards are left in the deck, the hand
      ends with no score, and its dealer deals again.
    do:
      - if: count(deck) <= 2
        then:
          - {if: last_chance, then: last_turn, about: "[if last_chance: But first comes a last turn.]"}
          - {set: {dealer: previous(dealer)}, about: ""}
          - end: one_hand
      - ask: [draw_from_deck, take_discard]
      - finish_turn
  last_turn:
    about: >-
      You may take the last discard, if you can then knock[if not throw_back: , and
      keep it].
    do:
      - choose: {card: "top(discard, 1) where any(knocks(hand + it) where throw_back or it in hand)"}
        label: "take {card} to knock"
        optional: true
        do: [{set: {just_taken: card}}, {move: card, to: hand}, {ask: knock}]
  finish_turn:
    - ask: [throw_away, knock]
  count_up(knocker, other):
    about: >-
      After a knock, the other player may lay off, and then shows their hand. Compare the deadwood.
      [if tie_undercuts: If it is equal, the knocker is undercut.][if not tie_undercuts: If it is
      equal, nobody scores.] There is a bonus of {gin_bonus} for gin, and of {undercut_bonus} for an undercut.
    do:
      - reveal: knocker.hand
      - while: knocker.deadwood > 0 and any(tied_melds(knocker.hand))
        do:
          choose: {group: tied_melds(hand)}
          who: knocker
          label: "lay down {group}"
          prompt: Your cards meld in more than one way. Choose a meld to lay down.
          do: {move: group, to: new(meld)}
      - {for: group, in: best_melds(knocker.hand), do: {move: group, to: new(meld)}}
      - {if: knocker.deadwood > 0, offer: lay_off, to: other, until: all_pass}
      - reveal: other.hand
      - say: "Deadwood: {knocker} has {knocker.deadwood}, and {other} has {other.deadwood}"
      - let: {margin: other.deadwood - knocker.deadwood, is_gin: knocker.deadwood is 0}
      - {if: is_gin, score: margin + gin_bonus, to: knocker, as: gins}
      - {if: not is_gin and margin > 0, score: margin, to: knocker, as: knocks}
      - if: not is_gin and (margin < 0 or (margin is 0 and tie_undercuts))
        then: {score: undercut_bonus - margin, to: other, as: undercuts}

strategies:
  steady:
    about: Keeps its deadwood low and its near misses, and knocks as soon as it can.
    in_playouts: true
    prefer:
      - {action: knock, lowest: unmatched(hand except card)}
      - action: throw_away
        lowest: >-
          unmatched(hand except card) + 3 * count(hand where rank is card.rank)
          + 3 * count(hand where suit is card.suit and abs(number - card.number) <= 1)
      - {action: take_discard, if: unmatched(hand + top(discard)) < deadwood}
      - {action: take_discard, if: top(discard).number <= 4 and deadwood <= 20}
      - {action: lay_down, highest: if same(group by rank) then count(group) else 0}
      - {action: [draw_from_deck, decline, lay_off]}

scoring:
  points:
    knocks: {about: A knocker with less deadwood scores the difference.}
    gins: {about: "For gin, score {gin_bonus} and the other player's deadwood."}
    undercuts:
      about: >-
        A player who has less deadwood than the knocker[if tie_undercuts: , or the same,] scores
        {undercut_bonus} and the difference.
