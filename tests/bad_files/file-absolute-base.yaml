format: 1
name: House
extends: /games/mine.yaml
