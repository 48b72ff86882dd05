format: 1
name: Asso piglia tutto
about: >-
  An ace takes everything on the table, which is not a sweep. If the table is empty or already
  holds an ace, it is an ordinary card.
extends: scopa

terms:
  card.takes_all: value is 1 and any(table) and no(table where value is 1)

actions:
  play_card:
    pick:
      card: {where: not card.takes_all}
  take_all:
    alongside: play_card
    label: "play {ace} and take everything"
    pick: {ace: hand where takes_all}
    do:
      - {move: ace, to: table}
      - capture(table)
