format: 1
name: House
extends: duel
components:
  cards:
    list:
      novelty:
        cost: 1
        whenever: {moved: other, while_in: hand, do: {say: Hello}}
