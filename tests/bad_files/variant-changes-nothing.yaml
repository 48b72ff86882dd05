format: 1
name: Mine
extends: bitwa-na-morzu
# options:
#   rounds: 4
