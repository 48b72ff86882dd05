format: 1
name: Lantern market, with a beacon
extends: ../games/lantern-market.yaml
components:
  lanterns:
    list:
      beacon: {shade: red, glow: 12, label: beacon}
