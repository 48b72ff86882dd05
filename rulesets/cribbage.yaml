format: 1
name: Cribbage
about: Make fifteens, pairs and runs, first in play and then in your hand, and race to the target.
credit: Traditional, from England; credited to Sir John Suckling.
group: Capturing and counting
include: [standard-deck, match]
players: {min: 2, max: 4, teams: if count(players) is 4 then 2 else 0}

options:
  target_score: 121

components:
  cards: {sort_by: [number, suit]}

zones:
  crib: {seen_by: nobody, layout: row, about: The dealer's extra hand.}
  starter: {seen_by: all, label: starter's place}
  table: {seen_by: all, about: The cards of the present count.}
  hand: {each: player, seen_by: owner}
  played: {each: player, seen_by: all, about: Your cards from earlier counts.}

variables:
  laid: {each: player, holds: pieces, quiet: true, label: cards laid in this count}
  last_player: {holds: player, quiet: true}

terms:
  target_reached: {about: "The game ends the moment that somebody reaches {target_score}, even in mid-hand."}
  hand_size: if count(players) is 2 then 6 else 5
  card.pips: {means: "min(number, 10)", about: "An ace counts 1 and is low, and a picture counts 10."}
  running_count: {means: sum(table by pips), shown: true, label: count}
  player.playable:
    label: playable cards
    means: hand where running_count + pips <= 31
    why: The count is {running_count}, and may not pass 31.
  count_alike: max(2..count(table) where same(last(table, it) by rank))
  run_length: max(3..count(table) where consecutive(last(table, it) by number))
  fifteens_in(five): 2 * count(sums(five by pips, 15))
  pairs_in(five): 2 * count(combinations(five, 2) where same(it by rank))
  runs_in(five): sum(most(runs(five by number, 3) by count(it)) by count(it))
  flush_in(four):
    if same(four + starter by suit) then 5 else if same(four by suit) and first(four) not in crib then 4 else 0
  nob_in(four): count(four where rank is jack and suit is top(starter).suit)

actions:
  give_to_crib:
    about: Put {hand_size - 4} of your cards face down in the crib, and keep four.
    label: "give {gift}"
    prompt: "Choose {hand_size - 4} to put in {dealer}'s crib."
    pick: {gift: {from: hand, count: hand_size - 4}}
    do: {move: gift, to: crib}
  play_card:
    about: >-
      Lay a card, and add it to the count, which may not pass 31. Peg 2 for making 15 or 31. Peg 2, 6
      or 12 if the last two, three or four cards are of one rank. If the last three or more make a
      run, in any order, peg 1 for each.
    label: "play {card}"
    pick: {card: playable}
    do:
      - {move: card, to: table}
      - add: {laid: card}
      - set: {last_player: player}
      - say: The count is {running_count}
      - {if: running_count is 15, then: "peg(2, fifteens)"}
      - {if: running_count is 31, then: "peg(2, goes)"}
      - peg(count_alike * (count_alike - 1), pairs)
      - peg(run_length, runs)

phases:
  peg(amount, reason):
    - {if: amount > 0, score: amount, as: reason}
  one_hand:
    about: >-
      Everyone gives to the crib. The top card of the deck is then turned up as the starter, and a
      jack pegs 2 for the dealer. Then come the play and the show.
    do:
      - fresh_deck
      - about: Deal {hand_size} cards to each player, starting after the dealer.
        deal: hand_size
        from: deck
        to: hand
        starting_with: next(dealer)
      - {if: count(players) is 3, draw: 1, from: deck, to: crib}
      - {turns: give_to_crib, from: next(dealer), together: true}
      - {draw: 1, from: deck, to: starter}
      - {if: top(starter).rank is jack, score: 2, to: dealer, as: jacks}
      - set: {last_player: dealer}
      - {while: any(players.hand), do: the_play}
      - the_show
  the_play:
    about: >-
      Starting after the dealer, take turns to lay a card. Whoever cannot is passed over. When nobody
      can, the last to lay pegs 1, unless they made 31. The next player starts a new count from 0,
      until all the cards are played.
    do:
      - turns: play_card
        from: next(last_player)
        until: no(players.playable)
        else: {if: any(hand), say: "{player} says go"}
      - {if: running_count < 31, score: 1, to: last_player, as: goes}
      - {for: player, in: players, do: [{move: laid, to: played, quiet: true}, {set: {laid: []}}]}
  the_show:
    about: >-
      Starting after the dealer, each player counts their four cards together with the starter. The
      dealer counts last, and then counts the crib.
    do:
      - {for: player, in: turn_order(next(dealer)), do: count_up(played)}
      - say: "{dealer} turns up the crib"
      - reveal: crib
      - {for: player, in: [dealer], do: count_up(crib)}
  count_up(four):
    - let: {old_score: score}
    - say: "{player} counts {four} with {starter}"
    - peg(fifteens_in(four + starter), fifteens)
    - peg(pairs_in(four + starter), pairs)
    - peg(runs_in(four + starter), runs)
    - peg(flush_in(four), flushes)
    - peg(nob_in(four), jacks)
    - if: first(four) in crib
      then: {say: "{player}'s crib makes {score - old_score}"}
      else: {say: "{player}'s hand makes {score - old_score}"}

ends_when: hands is 0 and score >= target_score

scoring:
  points:
    fifteens: {about: "In the show, 2 for every set of cards that adds up to 15."}
    pairs: {about: "In the show, 2 for every two cards of one rank."}
    runs: {about: "In the show, 1 a card for every run of three or more that is not part of a longer one."}
    flushes: {about: "4 for four cards of one suit, and 5 with the starter. The crib needs all five."}
    jacks: {about: "In the show, 1 for the jack of the starter's suit. 2 for turning up a jack."}
    goes: {about: "In the play, 1 for the last card of a count, or 2 for 31."}
