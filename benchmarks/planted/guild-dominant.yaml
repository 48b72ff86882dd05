format: 1
name: Harbour Guild, with smuggling
extends: deck-builder
actions:
  smuggle: {do: {score: 1, as: contraband}}
  stay_honest: {}
rules:
  night: {before: full_turn, do: {ask: [smuggle, stay_honest]}}
scoring:
  points:
    contraband: {about: One for each time that you smuggle.}
