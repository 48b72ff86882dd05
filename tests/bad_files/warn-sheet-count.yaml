format: 1
name: House
extends: bitwa-na-morzu
options: {rounds: 2}
components:
  ships: {list: ships.csv}
