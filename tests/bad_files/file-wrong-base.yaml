format: 1
name: House
extends: [hearts, napola]
