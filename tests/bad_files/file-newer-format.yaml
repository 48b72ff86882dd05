format: 2
name: House
