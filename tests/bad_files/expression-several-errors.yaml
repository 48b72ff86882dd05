format: 1
name: House
extends: bitwa-na-morzu
terms:
  player.firepower: sum(sea by gnus)
  player.total_speed: sum(see by speed)
scoring: {wins: most}
