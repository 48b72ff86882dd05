format: 1
name: Oklahoma
about: The first discard sets the most deadwood that you may knock with.
extends: gin-rummy
variables: {limit: 0}
terms:
  knocks(held): held where unmatched(held except it) <= min(limit, knock_limit)
rules:
  set_the_limit: {before: first_turn, do: {set: {limit: top(discard).points}}}
