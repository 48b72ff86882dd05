format: "1"
name: House
extends: bitwa-na-morzu
