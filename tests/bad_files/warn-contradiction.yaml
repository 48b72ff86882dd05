format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: if count(port) > 4 and count(port) < 2 then 1 else 0
