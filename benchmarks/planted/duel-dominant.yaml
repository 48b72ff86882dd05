format: 1
name: Hedge War, with free stones
extends: duel
actions:
  throw_a_stone: {do: "hurt(rival, 1)"}
  hold_back: {}
rules:
  stones: {before: full_turn, do: {ask: [throw_a_stone, hold_back]}}
