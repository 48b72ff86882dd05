format: 1
name: There and back
about: In even rounds the hands go to the right.
extends: draft
phases:
  pass_hands:
    - if: any(players.hand)
      pass: hand
      to: if round mod 2 is 1 then next(player) else previous(player)
