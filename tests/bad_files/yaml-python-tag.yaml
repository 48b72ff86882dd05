format: 1
name: House
extends: bitwa-na-morzu
about: !!python/object/apply:os.getcwd []
