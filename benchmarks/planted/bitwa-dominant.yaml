format: 1
name: Bitwa, with free plunder
extends: bitwa-na-morzu
actions:
  plunder: {do: {score: 1, as: loot}}
  stay_home: {}
rules:
  raid: {before: lay_ships, do: {turns: [plunder, stay_home]}}
scoring:
  points:
    loot: {about: One for each time that you plunder.}
