format: 1
name: Everyone lays at once
extends: bitwa-na-morzu
phases:
  lay_ships: [{turns: set_sail, from: starter, together: true}]
