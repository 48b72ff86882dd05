format: 1
name: House
extends: bitwa-na-morzu
terms:
  player.firepowr: sum(sea by guns) + 1
