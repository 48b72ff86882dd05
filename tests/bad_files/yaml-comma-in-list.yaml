format: 1
name: House
extends: bitwa-na-morzu
scoring:
  tie_breaks: [max(count(port), 2)]
