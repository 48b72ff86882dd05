format: 1
name: House
extends: bitwa-na-morzu
optoins:
  rounds: 3
