format: 1
name: Empty hints
about: A hint may name a colour or a number that the friend does not hold.
extends: fireworks

actions:
  hint_colour: {pick: {hue: distinct(rockets by shade)}}
  hint_number: {pick: {number: 1..5}}
