format: 1
name: House
options:
  rounds: 3
