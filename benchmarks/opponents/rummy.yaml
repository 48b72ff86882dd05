format: 1
extends: rummy
strategies:
  simple:
    - lay_down
    - lay_off
    - {action: throw_away, highest: card.points}
    - draw_from_deck
