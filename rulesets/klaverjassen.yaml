format: 1
name: Klaverjassen
about: >-
  Two partnerships play eight tricks. The side that chooses trumps must take more than half of the
  points, or it loses them all.
credit: Traditional, from the Netherlands.
group: Trick-taking
include: [standard-deck, tricks, match]
players: {min: 4, max: 4, teams: 2}

options:
  hands: 16
  target_score: {default: 1500, max: 5000}
  amsterdam: {default: false, about: "You need not trump your partner, and may not undertrump"}

components:
  cards: {only: value >= 7}

variables:
  maker: {holds: player}
  roem: {each: player, start: 0}

terms:
  card.height:
    about: From the top, trumps run J, 9, A, 10, K, Q, 8, 7, and other suits A, 10, K, Q, J, 9, 8, 7.
    by: rank
    table: {ace: 15, 10: 14, jack: if suit is trumps then 17 else 11, 9: if suit is trumps then 16 else 9}
    else: value
  card.points:
    about: >-
      An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The jack of trumps is worth
      20, and the nine of trumps 14.
    by: rank
    table:
      ace: 11
      10: 10
      king: 4
      queen: 3
      jack: if suit is trumps then 20 else 2
      9: if suit is trumps then 14 else 0
    else: 0
  best_so_far: highest(players.played by strength)
  player.held_trumps: {means: hand where suit is trumps, label: trumps}
  player.higher_trumps: held_trumps where strength > best_so_far.strength
  player.playable:
    about: You must follow the suit led if you can. On a trump lead, you must also go higher if you can.
    means: >-
      if led is nothing then may_lead
      else if led is trumps then (higher_trumps otherwise held_trumps otherwise hand)
      else hand where suit is led otherwise may_discard
    why: You must follow suit, and beat the highest trump if trumps were led.
  player.may_discard:
    about: >-
      If you cannot follow, you must trump, and beat any trump that is there if you can.
      [if not amsterdam: That holds even if your partner is winning, or your trumps are all lower.]
      [if amsterdam: But you need not while your partner is winning, and you may play a lower trump
      only if you hold nothing else.]
    means: >-
      if not amsterdam then (higher_trumps otherwise held_trumps otherwise hand)
      else if best_so_far.holder is partner and any(hand except held_trumps)
      then (hand except held_trumps) + higher_trumps
      else higher_trumps otherwise hand except held_trumps otherwise hand
    why: "You cannot follow suit, so the [if amsterdam: Amsterdam] rules for trumping decide what you may play."
  roem_in(four):
    about: >-
      A trick can hold roem, which goes to whoever takes it. Three in a row of one suit, in the order
      7 to ace, are 20, and four are 50. The king and queen of trumps are 20 more. Four tens, queens,
      kings or aces are 100, and four jacks 200.
    let:
      longest: max(runs(four by value per suit, 3) by count(it))
      stuk: count(four where suit is trumps and rank in [king, queen]) is 2
      alike: same(four by rank) and first(four).value >= 10
    means: >-
      (if longest is 4 then 50 else if longest is 3 then 20 else 0) + (if stuk then 20 else 0)
      + (if not alike then 0 else if first(four).rank is jack then 200 else 100)
  player.card_points: sum(team.winnings by points) + (if leader in team then 10 else 0)
  player.side_roem:
    label: roem in all
    means: sum(team by roem) + (if sum(team by tricks) is 8 then 100 else 0)

actions:
  pass:
    about: Leave the choice of trumps to the next player.
  name_trumps:
    about: Choose any suit as trumps. Your side are then the makers.
    label: "name {choice}"
    prompt: Will you name trumps?
    pick: {choice: suits}
    do: {set: {maker: player, trumps: choice}}

phases:
  one_hand:
    about: >-
      Starting after the dealer, each player may name trumps or pass. If all pass, the first must
      name them. The player after the dealer leads. Play eight tricks, and then score.
    do:
      - reset: [maker, trumps, tricks, roem]
      - fresh_deck
      - {deal: 8, from: deck, to: hand, starting_with: next(dealer)}
      - set: {leader: next(dealer)}
      - {turns: [pass, name_trumps], from: leader, skip: maker is not nothing}
      - {if: maker is nothing, ask: name_trumps, who: leader}
      - {repeat: 8, do: trick}
      - score_hand(maker, next(maker))
  score_hand(makers, defenders):
    about: >-
      The last trick is worth 10 card points, which makes 162. All eight tricks are 100 roem. If the
      makers have more in all than the other side, each side scores its own. If not, they are "nat",
      and the other side scores everything.
    do:
      - let: {made: makers.card_points + makers.side_roem > defenders.card_points + defenders.side_roem}
      - for: side
        in: [makers, defenders]
        do:
          - {if: sum(side.team by tricks) is 8, say: "{side.team} took all eight tricks, for 100 more roem"}
          - say: "{side.team} have {side.card_points} in cards, and {side.side_roem} roem"
      - {if: not made, say: "{makers.team} have no more than half, so they are nat, and lose it all"}
      - for: side
        in: [makers, defenders]
        do:
          - {score: side.card_points, to: if made then side else defenders, as: cards_taken}
          - {if: side.side_roem > 0, score: side.side_roem, to: if made then side else defenders, as: roem_won}

rules:
  count_roem:
    about: Roem is counted for you as each trick is taken.
    before: take_trick
    if: roem_in(players.played) > 0
    do:
      - add: {leader.roem: roem_in(players.played)}
      - say: "The trick holds {roem_in(players.played)} roem"

scoring:
  points:
    cards_taken: {about: "The card points in a side's tricks, or all 162 if the makers are nat."}
    roem_won: {about: "A side's roem, and that of the makers too if they are nat."}
