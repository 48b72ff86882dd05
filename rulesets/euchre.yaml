format: 1
name: Euchre
about: Two partnerships play five tricks. The side that names trumps must take at least three.
credit: Traditional.
group: Trick-taking
include: [standard-deck, tricks, match]
players: {min: 4, max: 4, teams: 2}

options:
  target_score: 10
  discard_upcard: {default: true, about: The dealer may discard the card just picked up}

components:
  cards: {only: value >= 9}

zones:
  upcard: {seen_by: all}
  buried: {each: player, seen_by: owner}

variables:
  offered: {holds: piece, label: card offered}
  maker: {holds: player}
  alone: {start: false, label: the maker is alone}

terms:
  card.left_bower:
    label: the left bower
    about: The other jack of the same colour as trumps is the left bower. It counts as a trump.
    means: >-
      rank is jack and trumps is not nothing and suit is not trumps
      and (suit in [hearts, diamonds]) is (trumps in [hearts, diamonds])
  card.follows: if left_bower then trumps else suit
  card.height:
    about: The jack of trumps is highest, and then the left bower. Otherwise aces are high.
    means: if rank is jack and suit is trumps then 16 else if left_bower then 15 else value
  player.sitting_out: alone and player is maker.partner
  made: {means: sum(maker.team by tricks), label: makers' tricks}

actions:
  pass: {about: Leave the choice of trumps to the next player.}
  order_up:
    about: Make the upcard's suit trumps. You are then the maker. The dealer picks it up, and discards.
    do:
      - set: {maker: player, trumps: offered.suit}
      - {move: upcard, to: dealer.hand}
      - {ask: discard, who: dealer}
  name_trumps:
    about: If everyone passed on the upcard, name any other suit. You are then the maker.
    label: "name {choice}"
    prompt: Will you name trumps?
    pick: {choice: suits except offered.suit}
    do: {set: {maker: player, trumps: choice}}
  discard:
    about: >-
      As dealer, put one card aside, face down. [if not discard_upcard: It may not be the upcard.]
    label: "discard {card}"
    pick: {card: hand where discard_upcard or it is not offered}
    why: "[if not discard_upcard: The dealer must keep the upcard.]"
    do: {move: card, to: buried}
  play_with_partner: {about: "As maker, keep your partner in the hand."}
  go_alone: {about: "As maker, have your partner sit this hand out.", do: {set: {alone: true}}}

phases:
  one_hand:
    about: >-
      Starting after the dealer, each player may order up the upcard's suit. If all pass, each may
      name another. If all pass again, the hand is thrown in. The maker says whether to go alone,
      and the player after the dealer leads. Play five tricks, and then score.
    do:
      - reset: [maker, trumps, alone, tricks]
      - fresh_deck
      - {deal: 5, from: deck, to: hand}
      - {draw: 1, from: deck, to: upcard, about: "Turn up the next card, as the upcard."}
      - set: {offered: top(upcard), leader: next(dealer)}
      - {turns: [pass, order_up], from: leader, skip: maker is not nothing}
      - {turns: [pass, name_trumps], from: leader, skip: maker is not nothing}
      - {if: maker is nothing, end: one_hand}
      - {ask: [play_with_partner, go_alone], who: maker}
      - {repeat: 5, do: trick}
      - score_hand
  score_hand:
    - {if: made < 3, score: 2, to: next(maker), as: euchres}
    - {if: made in 3..4, score: 1, to: maker, as: contracts}
    - {if: made is 5, score: if alone then 4 else 2, to: maker, as: marches}

scoring:
  points:
    contracts: {about: 1 for taking three or four tricks as makers.}
    marches: {about: "2 for taking all five, or 4 if alone."}
    euchres: {about: 2 for holding the makers to fewer than three.}
