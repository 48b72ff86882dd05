format: 1
name: House
extends: duel
terms:
  prize(n): {by: n, table: {1: 5, 2: true}, else: 0}
scoring: {points: {prizes: prize(1)}}
