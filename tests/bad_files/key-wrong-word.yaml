format: 1
name: House
extends: bitwa-na-morzu
zones:
  sea: {seen_by: everyone}
