format: 1
name: Oh Hell
about: Bid the exact number of tricks that you will take. Hands shrink to one card and grow again.
credit: Traditional.
group: Trick-taking
include: [standard-deck, tricks]
players: {min: 3, max: 7, default: 4}

options:
  single_hand: {default: 0, min: 0, max: 17, about: Play one hand of this size; 0 plays them all}
  bonus: {default: 10, min: 0, max: 100, about: Points for an exact bid}
  hook: {default: true, about: The dealer may not make the bids add up to the tricks}

zones:
  turned_up: {seen_by: all, label: turned-up card}

variables:
  dealer: {holds: player}
  hand_size: 0
  bid: {each: player, holds: number, start: nothing}

terms:
  card.height: {about: Aces are high.}
  possible: round_down(51 / count(players))
  largest: min(10, possible)
  sizes:
    about: >-
      [if single_hand is 0: The first hand has {largest} cards each. Each hand then has one fewer,
      down to one, and then one more, back to the first size.][if single_hand > 0: There is only one
      hand, of {min(single_hand, possible)} cards each.]
    means: >-
      if single_hand > 0 then min(single_hand, possible)
      else each(1..largest by largest + 1 - it) + (2..largest)
  unclaimed: hand_size - sum(players by bid otherwise 0)

actions:
  make_bid:
    about: >-
      Say how many tricks you will take. [if hook: The dealer, who bids last, may not bring the bids
      to exactly the number of tricks.]
    label: "bid {number}"
    prompt: How many tricks will you take?
    pick:
      number: 0..hand_size where not (hook and player is dealer and it is unclaimed)
    why: "[if hook: The dealer may not bring the bids to exactly the number of tricks.]"
    do: {set: {bid: number}}

phases:
  one_hand:
    about: >-
      Starting after the dealer, everyone bids. That same player leads. Play all the tricks, score,
      with {bonus} for an exact bid, and pass the deal on.
    do:
      - reset: [bid, tricks]
      - fresh_deck
      - about: Deal each player the number of cards for this hand.
        deal: hand_size
        from: deck
        to: hand
      - {draw: 1, from: deck, to: turned_up, about: Turn up the next card. Its suit is trumps.}
      - set: {trumps: top(turned_up).suit, leader: next(dealer)}
      - {turns: make_bid, from: leader}
      - {repeat: hand_size, do: trick}
      - score_hand
      - set: {dealer: next(dealer)}
  score_hand:
    - {for: player, in: players, do: {score: tricks, as: tricks_taken}}
    - {score: bonus, to: players where tricks is bid, as: exact_bids}

play:
  - {lot: players, as: dealer}
  - about: "[if single_hand is 0: Play a series of hands.]"
    for: size
    in: sizes
    do: [{set: {hand_size: size}, about: ""}, one_hand]

scoring:
  points:
    tricks_taken: {about: 1 for each trick.}
    exact_bids: {about: "{bonus} for taking exactly what you bid."}
