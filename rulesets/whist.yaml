format: 1
name: Whist
about: Two partnerships play thirteen tricks, and score for each one that they take beyond six.
credit: Traditional, from England.
group: Trick-taking
include: [standard-deck, tricks, match]
players: {min: 4, max: 4, teams: 2}

options:
  target_score: 5

terms:
  card.height: {about: Aces are high.}
  player.odd_tricks: sum(team by tricks) - 6

phases:
  one_hand:
    about: The player after the dealer leads. Play all thirteen tricks, and then score.
    do:
      - reset: tricks
      - fresh_deck
      - show_trumps
      - {deal: 13, from: deck, to: hand, starting_with: next(dealer)}
      - set: {leader: next(dealer)}
      - {repeat: 13, do: trick}
      - score_hand
  score_hand:
    - {for: player, in: teams where odd_tricks > 0, do: {score: odd_tricks, as: tricks_over_six}}
  show_trumps:
    about: Show the bottom card, which will be the dealer's last. Its suit is trumps.
    do: [{reveal: bottom(deck)}, {set: {trumps: bottom(deck).suit}}, {say: "{trumps} are trumps"}]

scoring:
  about: Honours do not count.
  points:
    tricks_over_six: {about: 1 for each trick that a side takes beyond six.}
