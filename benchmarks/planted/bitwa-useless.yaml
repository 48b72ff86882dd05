format: 1
name: Bitwa, with a useless brig
extends: bitwa-na-morzu
components:
  ships:
    list:
      brig: {speed: 0, guns: 0, treasure: 0}
