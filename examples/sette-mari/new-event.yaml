format: 1
name: The siren
extends: re-dei-sette-mari
components:
  events:
    list:
      sirena:
        text: Capture the highest ship on the field.
        effect: capture([highest(field by value)])
