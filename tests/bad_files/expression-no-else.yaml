format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: if any(port) then 1
