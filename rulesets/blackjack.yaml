format: 1
name: Blackjack
about: Get closer to 21 than the dealer without going over. Everyone plays against the house.
credit: Traditional.
group: Betting and bluffing
include: standard-deck
players: {min: 1, max: 7}

options:
  rounds: {default: 10, min: 1, max: 100, about: Rounds in a game}
  top_bet: {default: 5, min: 1, max: 100, about: The most that you may bet}
  blackjack_pays: {default: 1.5, min: 1, max: 3, about: What a blackjack wins for each chip bet}
  hits_soft_17: {default: false, about: The dealer draws to a 17 that counts an ace as 11}

components:
  cards: {copies: round_up(count(players) / 2), about: That is one pack for every two players.}

zones:
  dealer: {seen_by: all, label: dealer's cards}
  hole: {seen_by: nobody, label: dealer's hole}
  box: {each: player, count: as_needed, seen_by: all, about: One hand. A split makes another.}

variables:
  round_number: 0
  wager: {each: player, start: 0, quiet: true}
  stake: {each: box, start: 0}
  finished: {each: box, start: false, quiet: true}

terms:
  card.pips: min(number, 10)
  is_soft(held): ace in held.rank and sum(held by pips) <= 11
  total_of(held):
    about: A picture counts 10. An ace counts 11, unless that would pass 21, and then 1.
    means: sum(held by pips) + (if is_soft(held) then 10 else 0)
  is_blackjack(held): count(held) is 2 and total_of(held) is 21
  player.has_blackjack: count(box) is 1 and is_blackjack(first(box))
  player.open_hands: box where not finished and total_of(it) < 21
  player.in_play: {means: first(open_hands), label: hand in play}
  player.totals: {means: each(box by total_of(it)), shown: true}
  dealer_total: {means: total_of(dealer), shown: true}
  dealer_draws: dealer_total < 17 or (hits_soft_17 and dealer_total is 17 and is_soft(dealer))
  payout(held):
    if is_blackjack(dealer) then (if has_blackjack then 0 else -1)
    else if has_blackjack then blackjack_pays
    else if total_of(held) > 21 then -1
    else if dealer_total > 21 or total_of(held) > dealer_total then 1
    else if total_of(held) is dealer_total then 0 else -1

actions:
  bet:
    about: Stake at least 1 chip, and at most {top_bet}.
    label: "bet {amount}"
    prompt: How much will you bet?
    pick: {amount: 1..top_bet}
    do: {set: {wager: amount}}
  hit:
    about: Take a card. Over 21 you are bust, and lose your stake.
    prompt: "You have {total_of(in_play)} ({in_play}), and the dealer shows {top(dealer)}."
    do: take_a_card(in_play)
  stand:
    about: Take no more cards. At 21 you stand unasked.
    do: {set: {in_play.finished: true}}
  double:
    about: On a hand's first two cards, double its stake and take exactly one more.
    when: count(in_play) is 2
    why: You can double only on a hand's first two cards.
    do:
      - let: {doubled: in_play}
      - set: {doubled.stake: 2 * doubled.stake, doubled.finished: true}
      - take_a_card(doubled)
  split:
    about: >-
      Make two cards of equal value into two hands with equal stakes. Each gets a new card when you
      come to play it. You may have up to four hands. Split aces get only that one card.
    when: count(in_play) is 2 and same(in_play by pips) and count(box) < 4
    why: A split takes two cards of equal value, and you may have at most four hands.
    do:
      - let: {old: in_play, extra: new(box), aces: top(in_play).rank is ace}
      - {move: top(old), to: extra}
      - {draw: 1, from: deck, to: old}
      - {if: aces, draw: 1, from: deck, to: extra}
      - set: {extra.stake: old.stake, old.finished: aces, extra.finished: aces}

phases:
  round:
    about: >-
      Everyone bets, and gets two cards face up. The dealer takes one face up and one face down, and
      looks for a blackjack, which ends the round at once. Otherwise each player in turn plays out
      their hands. The dealer then turns up the hidden card and, if any hand is still waiting, draws
      up to 17 or more. [if hits_soft_17: The dealer also draws to a 17 that counts an ace as 11.]
      A player's blackjack wins {blackjack_pays} for each chip staked.
    do:
      - fresh_deck
      - add: {round_number: 1}
      - turns: bet
      - for: player
        in: players
        do: [{draw: 2, from: deck, to: new(box)}, {set: {first(box).stake: wager}}]
      - {draw: 1, from: deck, to: dealer}
      - {draw: 1, from: deck, to: hole}
      - {if: not is_blackjack(dealer + hole), turns: play_hands}
      - {move: hole, to: dealer}
      - if: any(players where not has_blackjack and any(box where total_of(it) <= 21))
        then: {while: dealer_draws, do: {draw: 1, from: deck, to: dealer}}
      - {if: is_blackjack(dealer), then: {say: The dealer has blackjack}, else: {say: "The dealer has {dealer_total}"}}
      - {if: dealer_total > 21, say: The dealer is bust}
      - {for: player, in: players, do: settle}
  play_hands:
    - while: any(open_hands)
      do: {if: count(in_play) is 1, then: take_a_card(in_play), else: {ask: [hit, stand, double, split]}}
  take_a_card(held):
    - {draw: 1, from: deck, to: held}
    - {if: total_of(held) > 21, say: "{player} is bust"}
  settle:
    - for: held
      in: box
      do:
        - {if: has_blackjack, then: {say: "{player} has blackjack"}, else: {say: "{player} has {total_of(held)}"}}
        - {if: payout(held) is 0, say: "{player} ties with the dealer, and keeps the stake"}
        - {score: held.stake * payout(held), as: chips}

play:
  - {repeat: rounds, do: round, about: "Play {rounds} rounds."}

strategies:
  steady:
    about: A short form of basic strategy.
    in_playouts: true
    prefer:
      - {action: bet, lowest: amount}
      - {action: split, if: "first(in_play).pips in [1, 8]"}
      - {action: double, if: total_of(in_play) in 10..11 and dealer_total < total_of(in_play)}
      - {action: hit, if: total_of(in_play) < (if is_soft(in_play) then 18 else if dealer_total > 6 then 17 else 12)}
      - stand

scoring:
  about: Your score starts at 0, and counts the chips that you win and lose. You win if it ends above 0.
  points:
    chips:
      about: >-
        A hand that is not bust wins its stake if it beats the dealer or the dealer is bust. It keeps
        the stake in a tie, and loses it if it is lower. An ace and a ten-card as dealt are a blackjack,
        which beats any other 21 and wins {blackjack_pays} for each chip staked.
  wins_if: score > 0
