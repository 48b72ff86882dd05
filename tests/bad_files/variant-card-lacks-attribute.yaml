format: 1
name: House
extends: bitwa-na-morzu
components:
  ships:
    list:
      clipper: {speed: 4, guns: 0}
