format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: if count(port) = 3 then 1 else 0
