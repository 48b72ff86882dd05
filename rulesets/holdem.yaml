format: 1
name: Texas hold'em
about: No-limit poker. Make the best five cards from your own two and five shared ones, or bluff.
credit: Traditional.
group: Betting and bluffing

include: [standard-deck, poker-hands]

players: {min: 2, max: 9, default: 4, out: chips + stake is 0}

options:
  hands: {default: 10, min: 1, max: 500, about: "Hands to play, unless one player wins every chip"}
  starting_chips: {default: 100, min: 1, max: 5000}
  small_blind: {default: 1, min: 1, max: 500}
  big_blind: {default: 2, min: 1, max: 1000}
  short_bets_reopen: {default: false, about: An all-in below the big blind counts as a full bet}
  short_blind_lowers: {default: false, about: A big blind that is all in for less lowers the price}
  odd_chips_to_one: {default: false, about: The first winner of a split pot takes every odd chip}

zones:
  board: {seen_by: all}
  muck: {seen_by: nobody}
  hand: {each: player, seen_by: owner}

variables:
  dealer: {start: seat(count(players))}
  hands_played: 0
  blind_due: {start: 0, quiet: true, about: "The big blind, until the first round of betting ends."}
  no_small_blind: {start: false, quiet: true, label: there is no small blind}
  last_raise: {start: 0, quiet: true, about: The largest bet or raise of this round.}
  chips:
    about: Everyone starts with {starting_chips}, and is out on losing them all.
    each: player
    start: starting_chips
  stake: {each: player, start: 0, quiet: true, about: All that you have put in this hand.}
  bet: {each: player, start: 0, about: What you have put in this round.}
  acted: {each: player, start: false, quiet: true}
  best: {each: player, holds: pieces, quiet: true}

terms:
  pot: {means: sum(players by stake), shown: true}
  top_bet:
    about: >-
      [if not short_blind_lowers: If the big blind has too few chips to put it all in, the others
      must still call the full {big_blind}.]
    let: {is_due: not short_blind_lowers and count(players where can_bet) > 1}
    means: max(max(players by bet), if is_due then blind_due else 0)
  least_raise: max(last_raise, big_blind)
  full_raise: if short_bets_reopen then last_raise else least_raise
  contenders: players where any(hand)
  player.can_bet: any(hand) and chips > 0
  player.to_call:
    means: if can_bet and bet < top_bet then min(top_bet, all_in) - bet else nothing
    shown: true
  player.all_in: bet + chips
  player.can_be_raised: any(others where any(hand) and all_in > top_bet)
  player.must_act: can_bet and (bet < top_bet or (not acted and can_be_raised))
  player.may_raise:
    about: >-
      An all-in for less than a full raise does not let those who have acted raise again. [if
      short_bets_reopen: But a first bet below the big blind of {big_blind} counts as a full one.]
    means: all_in > top_bet and can_be_raised and (not acted or top_bet - bet >= full_raise)
    why: >-
      You need more than a call, a rival who can answer, and the betting open to you. [if
      short_bets_reopen: A first bet below {big_blind} opens it too.]

actions:
  fold:
    about: When there is a bet to match, give up this hand and all that you have staked.
    when: bet < top_bet
    why: Nobody has bet.
    do: {move: hand, to: muck, quiet: true}
  check:
    about: When there is no bet to match, stay in for nothing.
    when: bet is top_bet
    why: There is a bet to match.
    do: {set: {acted: true}}
  call:
    about: Match the top bet, or as much of it as you can.
    when: bet < top_bet
    why: Nobody has bet.
    do: [put_in(top_bet), {set: {acted: true}}]
  raise:
    about: >-
      Bet or raise by at least {big_blind} and at least the last full raise, or put in all that you
      have.
    label: "raise to {amount}"
    when: may_raise
    pick: {amount: "min(top_bet + least_raise, all_in)..all_in"}
    why: You can raise to {min(top_bet + least_raise, all_in)} at least, and {all_in} at most.
    do:
      - set: {last_raise: "max(last_raise, amount - top_bet)", acted: true}
      - put_in(amount)

phases:
  put_in(total):
    - let: {more: "min(total, all_in) - bet"}
    - add: {chips: -more, stake: more, bet: more}
  one_hand:
    about: >-
      The two players after the dealer put in the blinds, {small_blind} and {big_blind}; if only two
      are playing, the dealer has the small one. There is a round of betting, from the player after
      the big blind. Three cards are turned up on the board, then one, and one more, each followed
      by betting from the player after the dealer. The deal then passes on.
    do:
      - fresh_deck
      - reset: [holding, best]
      - {deal: 2, from: deck, to: hand, starting_with: next(dealer)}
      - let:
          small: if count(contenders) is 2 then dealer else next(dealer)
          big: if no_small_blind then small else next(small)
      - {if: not no_small_blind, for: player, in: [small], do: put_in(small_blind)}
      - {for: player, in: [big], do: put_in(big_blind)}
      - set: {blind_due: big_blind}
      - betting(next(big))
      - reset: blind_due
      - {for: number, in: [3, 1, 1], do: {if: count(contenders) > 1, then: street(number)}}
      - {if: count(contenders) > 1, then: showdown}
      - {while: pot > 0, do: award_a_pot}
      - move_the_button(big)
      - add: {hands_played: 1}
  move_the_button(big):
    about: >-
      The big blind always passes to the next player who is still in, so nobody misses it or has it
      twice running. The dealer is then the player before the last big blind, or if only two are
      left, the one without the big blind. If the last big blind has gone out, and three or more are
      left, the next hand has no small blind.
    do:
      - let: {heads_up: count(players where not out) is 2}
      - set:
          dealer: previous(if heads_up then next(big) else big)
          no_small_blind: big.out and not heads_up
  street(number):
    - {draw: number, from: deck, to: board}
    - betting(next(dealer))
  betting(first_to_act):
    about: >-
      Take turns until everyone has folded, matched the top bet or put in all their chips. If only
      one player is left, the hand is theirs.
    do:
      - set: {last_raise: 0, players.acted: false}
      - turns: [fold, check, call, raise]
        from: first_to_act
        skip: not must_act
        until: count(contenders) is 1 or no(players where must_act)
      - reset: bet
  showdown:
    about: >-
      Those who are left show their cards. Each has the best five out of their own two and the
      board.
    do:
      - reveal: contenders.hand
      - for: player
        in: contenders
        do:
          - set: {best: best_five(hand + board), holding: hand_name(best)}
          - say: "{player} has {holding}: {sorted(best by value)}"
  award_a_pot:
    about: >-
      Nobody wins more from another player than they staked themselves, so the smallest stake makes
      the main pot, and the rest side pots. Equal hands share. [if not odd_chips_to_one: Each pot's
      odd chips go one each, from the dealer's left.][if odd_chips_to_one: The first winner after the dealer
      takes any odd chips.]
    do:
      - let:
          rivals: turn_order(next(dealer)) where any(hand) and stake > 0
          winners: if count(rivals) > 1 then most(rivals by strength(best)) else rivals
          level: min((if odd_chips_to_one then winners else rivals) by stake)
          prize: sum(players by min(stake, level))
      - add: {winners.chips: round_down(prize / count(winners))}
      - for: lucky
        in: first(winners, prize mod count(winners))
        do: {add: {"(if odd_chips_to_one then first(winners) else lucky).chips": 1}}
      - {for: player, in: players, do: {add: {stake: "-min(stake, level)"}}}
      - say: "A pot of {prize} goes to {winners}"

play:
  - about: Play {hands} hands, or until one player has all the chips.
    until: hands_played is hands or count(players where not out) is 1
    do: one_hand

strategies:
  steady:
    about: Calls with a pair, and raises with more.
    in_playouts: true
    prefer:
      - {action: raise, if: amount is top_bet + pot and count(hand + board where rank in hand.rank) > 3}
      - {action: call, if: top_bet <= big_blind or same(hand by rank) or any(hand where rank in board.rank)}
      - {action: [check, fold]}

scoring:
  points:
    chips_won:
      about: Your chips at the end, less the {starting_chips} that you began with.
      worth: chips + stake - starting_chips
