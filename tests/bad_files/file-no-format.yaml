name: House
extends: bitwa-na-morzu
