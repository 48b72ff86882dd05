format: 1
extends: golf
strategies:
  simple:
    - {action: take_discard, if: top(discard).strokes <= 4}
    - draw_from_deck
    - {action: replace, if: first(hand).strokes <= 5, highest: if old in face_up then old.strokes else 6}
    - throw_away
