format: 1
name: Each sweep scores
extends: re-dei-sette-mari
rules:
  sweep_bonus: {after: sweep, do: {score: 5, as: sweeps}}
scoring:
  points:
    sweeps: {about: 5 for each time that you clear the field.}
