format: 1
name: House
extends: bitwa-na-morzu
zones:
  see: {seen_by: all}
