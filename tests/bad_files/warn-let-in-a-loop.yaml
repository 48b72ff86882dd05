format: 1
name: House
extends: bitwa-na-morzu
rules:
  house:
    after: round
    do:
      - let: {total: 0}
      - {for: ship, in: box, do: {let: {total: total + ship.guns}}}
      - say: "{total} guns have sunk"
