format: 1
name: Fails
extends: goofspiel
strategies:
  sly:
    - {action: bid, highest: card.value / count(winnings)}
