format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: if any(port) AND any(hand) then 1 else 0
