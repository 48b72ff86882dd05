format: 1
name: Draw until playable
about: If you cannot play, keep drawing until you can, and then play that card.
extends: crazy-eights

actions:
  draw_card:
    about: If you cannot play, draw until you can, and then play.
    label: draw until playable
    do:
      - while: can_draw and no(hand where matches or wild)
        do: {draw: 1, from: deck, to: hand}
      - {if: any(hand where matches or wild), next_turn: player}
