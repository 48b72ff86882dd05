format: 1
name: House
extends: bitwa-na-morzu
actions:
  set_sail:
    pick:
      upgrade: {count: 1}
