format: 1
name: Ferry, with otters
extends: ../games/ferry.yaml
components:
  animals:
    list:
      otter: {weight: 0, label: otter}
rules:
  drying: {after: load, if: animal.name is otter, do: {move: soaked, to: shore}}
