format: 1
name: Heavy guns
extends: bitwa-na-morzu
components:
  ships: {list: {galleon: {guns: 4}}}
