format: 1
name: Fireworks
about: >-
  Together, fire each colour of rocket in order from 1 to 5. You see every hand but your own, and
  learn of yours only from hints.
credit: The rules are those of Antoine Bauza's Hanabi.
group: Patience, dice and teamwork

players: {min: 2, max: 5, default: 3, teams: 1}

options:
  most_hints: {default: 8, min: 1, max: 12}
  mistakes: {default: 3, min: 1, max: 5, about: So many wrong rockets ruin the show}
  target_score: {default: 16, min: 1, max: 25, about: The score that makes the show a success}

components:
  rockets:
    start: deck
    back: rocket
    name: "{shade} {height}"
    shows: []
    every:
      shade:
        red: {colour: red}
        yellow: {colour: yellow}
        green: {colour: green}
        white: {colour: grey}
        blue: {colour: blue}
      height: {1: {count: 3}, 2: {count: 2}, 3: {count: 2}, 4: {count: 2}, 5: {count: 1}}

zones:
  deck: {seen_by: nobody, may_run_out: true}
  sky: {seen_by: all, piles_by: shade}
  discard: {seen_by: all, layout: hand}
  hand: {each: player, seen_by: others}

variables:
  hints: {start: most_hints, about: "You start with {most_hints}, and can never have more."}
  mistakes_left: mistakes
  last_turns: {start: count(players), quiet: true, about: Turns left once the deck is empty.}

terms:
  hand_size: if count(players) <= 3 then 5 else 4
  rockets_to_win: {means: "max(target_score - count(sky), 0)", shown: true}
  rocket.is_next: height is count(sky as fired where fired.shade is rocket.shade) + 1

actions:
  fire:
    about: Fire a rocket. It must be the next of its colour. A 5 wins a hint back, up to {most_hints}.
    pick: {rocket: hand}
    do:
      - if: rocket.is_next
        then:
          - {move: rocket, to: sky}
          - {score: 1, as: rockets_fired}
          - {if: rocket.height is 5 and hints < most_hints, add: {hints: 1}}
        else: misfire(rocket)
      - {draw: 1, from: deck, to: hand}
  throw_away:
    about: Discard a rocket, to win a hint back. You cannot while you have all {most_hints}.
    label: "discard {rocket}"
    when: hints < most_hints
    pick: {rocket: hand}
    why: You cannot discard while you have all {most_hints} hints.
    do: [{move: rocket, to: discard}, {add: {hints: 1}}, {draw: 1, from: deck, to: hand}]
  hint_colour:
    about: Spend a hint to point out all of a friend's rockets of one colour.
    label: "tell {friend} about {hue}"
    prompt: Choose one of your rockets, or a friend to give a hint to.
    when: hints > 0
    pick:
      friend: {from: others, prompt: "Whom will you tell?"}
      hue: distinct(friend.hand by shade)
    why: A hint costs one of your hints, and must fit some rocket.
    do: [{add: {hints: -1}}, {hint: friend.hand, which: shade is hue}]
  hint_number:
    about: Spend a hint to point out all of a friend's rockets of one number.
    label: "tell {friend} about {number}s"
    when: hints > 0
    pick: {friend: others, number: distinct(friend.hand by height)}
    why: A hint costs one of your hints, and must fit some rocket.
    do: [{add: {hints: -1}}, {hint: friend.hand, which: height is number}]

phases:
  misfire(rocket):
    about: >-
      A rocket that is not the next of its colour is discarded, as a mistake. {mistakes} mistakes
      ruin the show.
    do:
      - {move: rocket, to: discard}
      - say: "A misfire: {rocket} was not the next of its colour"
      - add: {mistakes_left: -1}
      - {if: mistakes_left is 0, score: -score, as: show_ruined}
  full_turn:
    about: >-
      Fire a rocket, discard one, or give a hint. Draw a new rocket for one that leaves your hand.
      Once the deck is empty, everyone has one more turn.
    do:
      - {if: deck is empty, add: {last_turns: -1}}
      - ask: [fire, throw_away, hint_colour, hint_number]

play:
  - shuffle: deck
  - {deal: hand_size, from: deck, to: hand}
  - about: Take turns until the show is complete or ruined, or the last turn is over.
    turns: full_turn
    until: last_turns is 0 or mistakes_left is 0 or count(sky) is 25

scoring:
  about: You all win with {target_score} points or more.
  points:
    rockets_fired: {about: 1 for each rocket in the sky.}
    show_ruined: {about: "After the last mistake, all the points are lost."}
  wins_if: score >= target_score
