format: 1
name: Two teams of two
extends: re-dei-sette-mari
players: {min: 4, teams: 2}
