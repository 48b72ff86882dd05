format: 1
name: House
extends: bitwa-na-morzu
actions:
  set_sial: {when: true}
