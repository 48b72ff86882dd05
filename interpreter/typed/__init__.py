"""The typed rules: what it takes to play a game, with nothing of YAML or of any engine."""
