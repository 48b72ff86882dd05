format: 1
name: House
extends: bitwa-na-morzu
scoring:
  points:
    bonus: sum(port)
