format: 1
name: Ships from a spreadsheet
extends: bitwa-na-morzu
components:
  ships: {list: ships.csv}
