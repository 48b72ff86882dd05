format: 1
name: House
extends: bitwa-na-morzu
zones:
  box: {may_run_out: true}
