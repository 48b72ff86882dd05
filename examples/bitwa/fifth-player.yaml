format: 1
name: A fifth player
extends: bitwa-na-morzu
players: {max: 5}
