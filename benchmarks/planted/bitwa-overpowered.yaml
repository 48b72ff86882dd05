format: 1
name: Bitwa, with a mighty frigate
extends: bitwa-na-morzu
components:
  ships:
    list:
      frigate: {speed: 3, guns: 3, treasure: 4}
