format: 1
name: House
extends: duel
actions:
  bribe(price): {do: {say: '{price}'}}
rules:
  bribes: {before: play, do: {ask: bribe, who: seat(1)}}
