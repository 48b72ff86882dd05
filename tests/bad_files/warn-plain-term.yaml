format: 1
name: House
extends: bitwa-na-morzu
terms:
  rich: count(port) > 2
scoring:
  points:
    rivals: count(players where rich)
