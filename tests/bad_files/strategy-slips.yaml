format: 1
name: Slips
extends: kuhn-poker
strategies:
  expert: [bet]
  timid:
    - chek
    - {if: pot > 2}
    - {action: call, highest: strength, lowest: strength}
    - {action: bet, if: strength}
  idle: {about: Nothing yet.}
