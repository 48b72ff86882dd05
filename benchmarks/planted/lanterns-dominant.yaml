format: 1
name: Lantern market, with begging
extends: ../games/lantern-market.yaml
actions:
  beg: {do: {add: {coins: 2}}}
  stay_proud: {}
rules:
  alms: {moved: lantern, to: counter, do: {turns: [beg, stay_proud]}}
