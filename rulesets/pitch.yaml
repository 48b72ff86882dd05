format: 1
name: Pitch
about: Bid for the right to lead trumps, and then win the points for high, low, jack and game.
credit: Traditional, from the United States. Also called Setback.
group: Trick-taking
include: [standard-deck, tricks, match]
players: {min: 2, max: 7, default: 4, teams: if count(players) is 4 then 2 else 0}

options:
  target_score: 11

variables:
  pitcher: {holds: player}
  high_bid: 0

terms:
  card.height: {about: Aces are high.}
  player.playable:
    about: If you hold the suit led, you must play it or a trump. If not, you may play anything.
    means: >-
      if led in hand.suit then hand where suit is led or suit is trumps else hand
    why: You hold {led}, so you must follow suit or play a trump.
  card.pips:
    about: Towards game, a ten counts 10, an ace 4, a king 3, a queen 2 and a jack 1.
    by: rank
    table: {10: 10, ace: 4, king: 3, queen: 2, jack: 1}
    else: 0
  trumps_taken: players.winnings where suit is trumps
  jack_taker: (trumps_taken where rank is jack).holder
  game_taker: only(most(teams by sum(team.winnings by pips)))
  takers:
    about: >-
      A hand has four points. High, low and jack go to whoever takes the highest trump dealt, the
      lowest, and the jack of trumps if it was dealt. Game goes to the most in pips, unless that is tied.
    means: >-
      highest(trumps_taken by value).holder + lowest(trumps_taken by value).holder + jack_taker + game_taker
  player.earned: count(takers where it in player.team)
  target_reached:
    about: The match ends when one side is alone in the lead, and some side has {target_score} or -{target_score}.
    means: any(players where abs(score) >= target_score) and count(most(teams by score)) is 1

actions:
  bid:
    about: >-
      Promise 2, 3 or 4 points, or 5 for a smudge, which is all four points and all six tricks. You
      must beat the last bid, but the dealer need only equal it.
    label: "bid {number}"
    prompt: How many points will you bid?
    pick: {number: 2..5 where it > high_bid or (it is high_bid and player is dealer)}
    why: You must bid more than {high_bid}. Only the dealer may equal it.
    do: {set: {pitcher: player, high_bid: number}}
  pass:
    about: Make no bid. If everyone else has passed, the dealer must bid.
    when: pitcher is not nothing or player is not dealer
    why: Everyone else has passed, so the dealer must bid.

phases:
  one_hand:
    about: >-
      Starting after the dealer, everyone bids or passes once. The highest bidder is the pitcher, and
      leads. Play six tricks, and then score.
    do:
      - reset: [pitcher, high_bid, trumps, tricks]
      - fresh_deck
      - {deal: 6, from: deck, to: hand, starting_with: next(dealer)}
      - {turns: [pass, bid], from: next(dealer)}
      - set: {leader: pitcher}
      - {repeat: 6, do: trick}
      - score_hand
  score_hand:
    about: >-
      The pitcher's side scores first. Then the others score high, low, jack and game, in that
      order. [if hands is 0: Once a side has reached {target_score}, no other scores.]
    do:
      - say: "High goes to {first(takers)}, and low to {item(takers, 2)}"
      - {if: any(jack_taker), say: "The jack goes to {jack_taker}"}
      - {if: game_taker is nothing, then: {say: Game is tied}, else: {say: "Game goes to {game_taker.team}"}}
      - let: {smudge: high_bid is 5 and pitcher.earned is 4 and sum(pitcher.team by tricks) is 6}
      - say: "{pitcher.team} bid {high_bid}, and took {pitcher.earned}"
      - if: smudge or pitcher.earned >= high_bid
        then: {score: "max(pitcher.earned, high_bid)", to: pitcher, as: bids_made}
        else: {score: -high_bid, to: pitcher, as: setbacks}
      - for: player
        in: takers where it is not nothing and pitcher not in team
        do: {if: hands > 0 or no(opponents where score >= target_score), score: 1, as: defence}

rules:
  first_lead_is_trumps:
    about: The suit of the pitcher's first card is trumps.
    after: play_card
    if: trumps is nothing
    do: [{set: {trumps: card.suit}}, {say: "{trumps} are trumps"}]

scoring:
  points:
    bids_made: {about: "With at least the bid, the pitcher's side scores all that it earned; 5 for a smudge."}
    setbacks: {about: "With less, it loses the amount of the bid."}
    defence:
      about: "Each other side scores the points that it earned[if hands is 0: , until one has {target_score}]."
