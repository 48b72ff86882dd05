format: 1
extends: bitwa-na-morzu
strategies:
  simple:
    - {action: set_sail, highest: ship.treasure + sum(upgrades by speed + guns + treasure)}
