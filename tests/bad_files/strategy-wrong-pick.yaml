format: 1
extends: bitwa-na-morzu
strategies:
  pirate:
    - {action: set_sail, highest: guns}
  trader:
    - {action: set_sail, highest: card.treasure}
