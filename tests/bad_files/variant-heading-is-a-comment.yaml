format: 1
name: Mine
extends: bitwa-na-morzu
# components:
#   ships:
#     list:
      galleon: {guns: 4}
