# Trick-taking, for cards with a 'suit' and a 'value'. A game sets 'leader', and 'trumps' if it
# has any, then runs the phase 'trick'. It changes the terms to say what may be played.
format: 1

zones:
  hand: {each: player, seen_by: owner}
  played: {each: player, seen_by: all, in_middle: true, about: Your card in this trick.}
  winnings: {each: player, seen_by: all, layout: pile, about: The tricks that you have taken.}

variables:
  leader: {holds: player, quiet: true}
  led: {holds: suit}
  trumps: {holds: suit}
  tricks: {each: player, start: 0}

terms:
  card.follows: {means: suit, about: The suit that a card counts as.}
  card.height: {means: value, about: How high a card stands in its suit.}
  card.strength:
    about: The highest trump takes the trick, or else the highest card of the suit led.
    means: if follows is trumps then 100 + height else if follows is led then height else 0
  player.may_lead: hand
  player.may_discard: hand
  player.sitting_out: false
  player.playable:
    means: >-
      if led is nothing then may_lead else hand where follows is led otherwise may_discard
    why: You must follow suit, and you hold {led}.

actions:
  play_card:
    about: Play a card to the trick. You must follow the suit led if you can.
    label: "play {card}"
    pick: {card: playable}
    do:
      - {move: card, to: played}
      - {if: led is nothing, set: {led: card.follows}}

phases:
  trick:
    - {turns: play_card, from: leader, skip: sitting_out}
    - set: {leader: highest(players.played by strength).holder, led: nothing}
    - say: "{leader} takes the trick"
    - add: {leader.tricks: 1}
    - take_trick
  take_trick:
    - {move: players.played, to: leader.winnings}
