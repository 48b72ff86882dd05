format: 1
name: Pot limit
about: You may raise by no more than the pot would hold after your call.
extends: holdem

terms:
  player.most_allowed: min(all_in, 2 * top_bet - bet + max(pot, least_raise))
actions:
  raise: {pick: {amount: "min(top_bet + least_raise, all_in)..most_allowed"}}
