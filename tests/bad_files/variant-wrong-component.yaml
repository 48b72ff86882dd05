format: 1
name: Mine
extends: bitwa-na-morzu
components:
  ships:
    list:
      big_sail: {speed: 3}
