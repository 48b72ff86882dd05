format: 1
name: Lantern market, with paper bags
extends: ../games/lantern-market.yaml
components:
  lanterns:
    list:
      paper_bag: {shade: red, glow: 0, label: paper bag}
