format: 1
name: Klondike
about: A patience. Build the four suits up from ace to king, digging them out of seven columns.
credit: Traditional.
group: Patience, dice and teamwork

include: standard-deck

players: 1

options:
  cards_drawn: {default: 1, min: 1, max: 3, about: Cards turned from the deck at a time}
  passes: {default: 0, min: 0, max: 10, about: Times through the deck; 0 is no limit}

zones:
  deck: {may_run_out: true}
  waste: {seen_by: all, layout: pile}
  foundations: {seen_by: all, piles_by: suit}
  column: {count: 7, seen_by: nobody, layout: row}

variables:
  pass_number: {start: 1, quiet: true}

terms:
  tableau:
    means: each(column by it) where face_up
    why: A card that is face down cannot be moved.
  card.is_next:
    means: number is count(foundations as built where built.suit is card.suit) + 1
    why: A foundation goes up from the ace, and {card} is not the next of its suit.
  card.with_its_run:
    if card.zone in column then card.zone where face_up and number <= card.number else [card]
  card.fills_a_gap: rank is king
  fits(card, pile):
    about: Columns go down in alternate colours, and only a king can start an empty one.
    means: >-
      if any(pile) then top(pile).number is card.number + 1 and top(pile).colour is not card.colour
      else card.fills_a_gap and pile is first(column where it is empty)
        and not (card.zone in column and card is bottom(card.zone))
    why: No column takes {card}. They go down in alternate colours, and a king starts one.

actions:
  build:
    about: Put the next card of a suit on its foundation.
    label: "build {card}"
    pick: {card: top(waste) + tops(column) where is_next}
    why: Only the top card of the waste or of a column can go to a foundation.
    do: [{move: card, to: foundations}, uncover]
  shift:
    about: Move a card to a column, with all that lie on it. It may come back from a foundation.
    label: "move {card} to {target}"
    pick:
      card: top(waste) + tableau + tops(foundations)
      target: column where fits(card, it)
    why: Of the waste and the foundations, only a top card can move.
    do:
      - let: {run: card.with_its_run}
      - {move: run, to: target}
      - turn_up: run
      - uncover
  draw:
    about: Turn {cards_drawn} cards from the deck onto the waste, whose top card can be played.
    when: any(deck)
    why: The deck is empty.
    do: {draw: cards_drawn, from: deck, to: waste}
  turn_over:
    about: >-
      When the deck is used up, turn the waste over to make it again. [if passes > 0: You may go
      through the deck {passes} times in all.]
    label: turn the waste over
    when: deck is empty and any(waste) and (passes is 0 or pass_number < passes)
    why: "The waste is turned over when the deck is empty[if passes > 0: , if you have a pass left]."
    do:
      - {move: reversed(waste), to: deck, quiet: true}
      - {if: passes > 0, add: {pass_number: 1}}

phases:
  lay_out:
    about: >-
      Shuffle, and deal seven columns face down, of one to seven cards. Turn up the top card of
      each.
    do:
      - fresh_deck
      - {for: size, in: 1..7, do: {draw: size, from: deck, to: "item(column, size)", quiet: true}}
      - uncover
  uncover:
    about: Whenever a face-down card comes to the top of a column, turn it up.
    do:
      - turn_up: tops(column)

play:
  - lay_out
  - about: Make moves until the foundations are complete, or you are stuck.
    turns: [build, shift, draw, turn_over]
    until: count(foundations) is count(cards)
    else: [{say: There is no move left}, {end: game}]

stalemate: 4

scoring:
  about: You win if you build every card. You are stuck when a position comes up for the fourth time.
  points:
    cards_built: {worth: count(foundations), about: 1 for each card on the foundations.}
  wins_if: count(foundations) is count(cards)
