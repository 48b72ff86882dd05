format: 1
extends: re-dei-sette-mari
strategies:
  simple:
    - {action: play_ship, if: any(catch), highest: sum(catch + ship where faction is flag by value)}
    - {action: play_ship, if: ship.faction is not flag}
