format: 1
name: Hearts
about: Avoid tricks that hold hearts or the queen of spades, unless you can take them all.
credit: Traditional.
include: [standard-deck, tricks, match]
players: {min: 3, max: 5, default: 4}

options:
  passing: {default: true, about: Pass three cards before each hand}
  queen_breaks_hearts: {default: true, about: The queen of spades also allows hearts to be led}

components:
  cards:
    about: Three players leave out 2♦, and five leave out 2♦ and 2♣.
    only: it not in first([2_of_diamonds, 2_of_clubs], 52 mod count(players))

zones:
  passed: {each: player, seen_by: owner}

variables:
  hearts_broken: false
  first_trick: {start: true, quiet: true}
  dealer: {quiet: true}
  trumps: {quiet: true}

terms:
  card.penalty: if suit is hearts then 1 else if name is queen_of_spades then 13 else 0
  card.breaks: suit is hearts or (queen_breaks_hearts and name is queen_of_spades)
  lowest_club:
    means: lowest(cards where suit is clubs by value)
    why: The first trick must be led with {lowest_club}.
  player.may_lead:
    about: The lowest club leads first. Hearts cannot be led until they have been broken.
    means: >-
      if first_trick then lowest_club else if hearts_broken then hand
      else hand where suit is not hearts otherwise hand
    why: Hearts have not been broken, and you hold another suit.
  player.may_discard:
    about: No penalty card may go on the first trick, unless you hold nothing else.
    means: if first_trick then (hand where penalty is 0 otherwise hand) else hand
    why: No penalty card may go on the first trick, unless you hold nothing else.
  player.taken: sum(winnings by penalty)
  pass_distance:
    about: Cards go left, then right, then further round, and then one hand has no pass.
    means: item(first([1, -1, 2, -2], count(players) - 1) + 0, hands_played mod count(players) + 1)

actions:
  pass_cards:
    about: Choose three cards to pass on, before you see those that come to you.
    label: "pass {three}"
    prompt: "Choose three cards to pass to {next(player, pass_distance)}."
    pick:
      three: {from: hand, count: 3}
    do: {move: three, to: passed}

phases:
  choose_dealer: null
  one_hand:
    - reset: [hearts_broken, first_trick, tricks]
    - fresh_deck
    - {deal: all, from: deck, to: hand}
    - {if: passing and pass_distance is not 0, then: passing_round}
    - {set: {leader: lowest_club.holder}, openly: true}
    - {while: any(leader.hand), do: trick}
    - score_hand
  passing_round:
    - say: "{seat(1)} passes to {next(seat(1), pass_distance)}, and so on round the table"
    - {turns: pass_cards, together: true}
    - {for: player, in: players, do: {move: passed, to: "next(player, pass_distance).hand"}}
  score_hand:
    - let: {shooter: only(players where taken is 26)}
    - if: shooter is nothing
      then: {for: player, in: players, do: {score: taken, as: penalties}}
      else:
        - say: "{shooter} shoots the moon"
        - {score: 26, to: shooter.others, as: penalties}

rules:
  break_hearts:
    before: take_trick
    if: not hearts_broken
    do: {set: {first_trick: false, hearts_broken: any(players.played where breaks)}}

scoring:
  points:
    penalties: {about: "1 a heart and 13 for Q♠. If one player takes all 26, the others get 26."}
  wins: lowest
