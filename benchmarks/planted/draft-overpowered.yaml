format: 1
name: Flower Market, with golden roses
extends: draft
components:
  cards:
    list:
      golden_rose: {count: 3, types: [rose], points: 7}
