format: 1
name: House
extends: bitwa-na-morzu
options: {rounds: "2"}
