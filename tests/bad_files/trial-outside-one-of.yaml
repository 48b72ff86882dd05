format: 1
name: House
extends: bitwa-na-morzu
variables:
  wrecks: {one_of: 0..3}
rules:
  house: {after: round, do: {add: {wrecks: 1}}}
