format: 1
name: No events
extends: re-dei-sette-mari
components:
  events: null
actions:
  play_event: null
