format: 1
name: Slips
extends: re-dei-sette-mari
measures:
  rounds: {count: ruond}
  longest: {highest: count(field)}
  both: {count: round, total: 1}
  blank: {about: Nothing yet.}
  cards: field
  mine: score
