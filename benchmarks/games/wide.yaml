format: 1
name: Wide
about: A choice of 1,140 moves, each of which is as good as its parts.
players: 2
components:
  die: {faces: 1..6}
actions:
  take:
    pick: {three: {from: 1..20, count: 3}}
    do: [{roll: die, as: luck}, {score: sum(three) + luck, as: taken}]
play: {turns: take}
scoring: {points: {taken: {about: The three numbers and a die.}}}
