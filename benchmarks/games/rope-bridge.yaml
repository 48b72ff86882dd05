format: 1
name: Rope bridge
about: Roll to cross the bridge. Go too far in one turn, and you fall back to where you rested.
players: 2
components:
  die: {faces: 1..6}
variables:
  planks: {each: player, start: 0, about: How far you have come.}
  ropes: {each: player, start: 2, about: Each takes 3 off the strain.}
  steps: 0
  strain: 0
  done: {start: false, quiet: true}
actions:
  walk:
    about: Roll, and go that far. The strain rises by a second die, and above 10 you fall.
    do:
      - {roll: die, as: stride}
      - {roll: die, as: sway}
      - add: {steps: stride, strain: sway}
      - {if: strain > 10, set: {done: true}}
  tie:
    when: ropes > 0 and strain >= 3
    do: {add: {ropes: -1, strain: -3}}
  rest:
    when: steps > 0
    do: [{add: {planks: steps}}, {set: {done: true}}]
play:
  repeat: 4
  do:
    for: player
    in: players
    do:
      - reset: [steps, strain, done]
      - {while: not done, do: {ask: [walk, tie, rest]}}
scoring: {points: {crossed: planks}}
