format: 1
name: Yacht
about: Roll five dice up to {rolls_a_turn} times, and then fill in one of the twelve boxes on your sheet.
credit: Traditional.
group: Patience, dice and teamwork

players: {min: 1, max: 6, default: 2}

options:
  rolls_a_turn: {default: 3, min: 1, max: 5}
  straight_points: {default: 30, min: 0, max: 100}
  yacht_points: {default: 50, min: 0, max: 200}

components:
  dice: {faces: 1..6, count: 5, start: table}
  boxes:
    each: player
    start: sheet
    back: box
    shape: line
    shows: []
    defaults: {pips: 0}
    list:
      ones: {pips: 1}
      twos: {pips: 2}
      threes: {pips: 3}
      fours: {pips: 4}
      fives: {pips: 5}
      sixes: {pips: 6}
      full_house: {}
      four_of_a_kind: {}
      little_straight: {}
      big_straight: {}
      choice: {}
      yacht: {}

zones:
  table: {seen_by: all}
  sheet: {each: player, seen_by: all, layout: hand, about: The boxes that are still open.}
  filled: {each: player, seen_by: all, layout: hand, label: filled boxes}

variables:
  rolls: {start: 0, about: How often the dice have been rolled this turn.}
  roller: {holds: player, quiet: true}
  scored: {each: piece, start: 0}

terms:
  faces: dice.face
  set_sizes: each(groups(dice by face) by count(it))
  box.worth:
    about: >-
      Ones to sixes add up the dice of that number. A full house is three and two, and adds up all
      the dice, as choice always does. Four of a kind adds up those four. The straights, 1 to 5 and
      2 to 6, are {straight_points}, and a yacht, five alike, is {yacht_points}.
    by: name
    table:
      full_house: if set_sizes is [2, 3] then sum(faces) else 0
      four_of_a_kind: if max(set_sizes) >= 4 then 4 * item(sorted(faces), 3) else 0
      little_straight: if faces is 1..5 then straight_points else 0
      big_straight: if faces is 2..6 then straight_points else 0
      choice: sum(faces)
      yacht: if same(faces) then yacht_points else 0
    else: sum(faces where it is pips)
  box.pays: {means: if holder is roller then worth else nothing, shown: sheet}

actions:
  roll_again:
    about: Keep some of the dice, or none, and roll the rest again. You have {rolls_a_turn} rolls in all.
    label: "[keep {dice_to_keep} and ]roll again"
    prompt: Choose dice to keep and roll again, or a box to score.
    when: rolls < rolls_a_turn
    pick: {dice_to_keep: {from: dice, count: 0..4, prompt: Choose the dice to keep.}}
    why: You have had all your {rolls_a_turn} rolls.
    do: [{roll: dice except dice_to_keep}, {add: {rolls: 1}}]
  fill_in:
    about: Score the dice in an open box, even if it pays nothing. That ends your turn.
    label: "score {box}"
    pick: {box: sheet}
    do:
      - set: {box.scored: box.worth}
      - {move: box, to: filled, quiet: true}
      - say: "{player} writes {box.scored} in {box}"
      - end: turn

phases:
  full_turn:
    about: >-
      Roll all the dice. You may roll some of them again, up to {rolls_a_turn} rolls in all. Then
      fill in a box.
    do:
      - set: {roller: player, rolls: 1}
      - roll: dice
      - {while: true, do: {ask: [roll_again, fill_in]}}

play:
  - {turns: full_turn, until: sheet is empty, about: Take turns until every box is filled.}

strategies:
  steady:
    about: Keeps dice that are alike, and fills the box that pays best for its kind.
    in_playouts: true
    prefer:
      - {action: fill_in, if: box.worth >= 20 and box is not choice and box.pips is 0, highest: box.worth}
      - {action: roll_again, if: same(dice_to_keep by face), highest: sum(dice_to_keep by 10 + face)}
      - {action: fill_in, highest: box.worth - (if box is choice then 18 else 2 * box.pips)}

scoring:
  points:
    numbers:
      about: What you have written in the boxes for ones to sixes.
      worth: sum(filled where pips > 0 by scored)
    combinations:
      about: What you have written in the other boxes.
      worth: sum(filled where pips is 0 by scored)
