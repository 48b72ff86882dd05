about: Everyone plays a card in secret. The highest takes them all, unless it is tied.
players: {min: 2, max: 4}

# Players can change these with --set.
options:
  rounds: {default: 5, min: 1, max: 7, about: Rounds in a game}

# One card for every colour and value.
components:
  cards:
    start: deck
    shows: []
    every:
      colour: [red, green, blue]
      value: 1..10

# Where cards lie, and who may look.
zones:
  deck: {seen_by: nobody}
  discard: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
  played: {each: player, seen_by: all, in_middle: true}
  winnings: {each: player, seen_by: all, layout: pile}

# What a player can choose to do.
actions:
  play_card:
    label: "play {card}"
    pick: {card: hand}
    do: {move: card, to: played}

# Named lists of steps.
phases:
  round:
    - {turns: play_card, together: true}
    - let: {winner: only(most(players by sum(played by value)))}
    - if: winner is nothing
      then: {move: players.played, to: discard}
      else: {move: players.played, to: winner.winnings}

# The order of the game.
play:
  - shuffle: deck
  - {deal: rounds, from: deck, to: hand}
  - {repeat: rounds, do: round}

scoring:
  points:
    cards_won: sum(winnings by value)
