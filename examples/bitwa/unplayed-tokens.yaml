format: 1
name: Unplayed tokens score
extends: bitwa-na-morzu
scoring:
  points:
    spare_tokens: count(supply)
