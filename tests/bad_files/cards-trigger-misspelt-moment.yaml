format: 1
name: House
extends: duel
components:
  cards:
    list:
      novelty:
        cost: 1
        whenever: {after: atack, do: {say: Hello}}
