format: 1
name: A seventh ship
extends: bitwa-na-morzu
options:
  rounds: {default: 7, max: 7}
components:
  ships:
    list:
      clipper: {speed: 4, guns: 0, treasure: 1}
