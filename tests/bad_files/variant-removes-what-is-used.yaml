format: 1
name: House
extends: bitwa-na-morzu
terms:
  player.firepower: null
