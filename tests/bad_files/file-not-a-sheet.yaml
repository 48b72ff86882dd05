format: 1
name: House
extends: bitwa-na-morzu
components:
  ships: {list: sloop}
