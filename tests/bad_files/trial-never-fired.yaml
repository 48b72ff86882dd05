format: 1
name: House
extends: bitwa-na-morzu
rules:
  hoard:
    after: round
    if: count(box) > 40
    do: {say: Full}
