format: 1
name: Ferry, with elephants
extends: ../games/ferry.yaml
components:
  animals:
    list:
      elephant: {weight: 13, label: elephant}
