format: 1
name: House
extends: bitwa-na-morzu
actions:
  salvage: {pick: {wreck: box}, do: {move: wreck, to: port}}
rules:
  house: {after: round, do: {turns: salvage, together: true}}
