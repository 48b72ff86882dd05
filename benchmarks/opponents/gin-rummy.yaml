format: 1
extends: gin-rummy
strategies:
  simple:
    - {action: knock, lowest: unmatched(hand except card)}
    - {action: throw_away, lowest: unmatched(hand except card)}
    - {action: take_discard, if: unmatched(hand + top(discard)) < deadwood}
    - draw_from_deck
    - decline
    - lay_off
