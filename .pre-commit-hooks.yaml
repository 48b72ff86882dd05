- id: cardrules-validate
  name: cardrules validate
  description: Checks rule files, and runs scenario files.
  entry: cardrules validate --strict
  language: python
  types: [yaml]
  # Hidden files and folders hold other tools' settings, and a part is checked with its game.
  exclude: (^|/)(\.|parts/)
