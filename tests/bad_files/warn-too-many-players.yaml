format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: if count(players) is 5 then 1 else 0
