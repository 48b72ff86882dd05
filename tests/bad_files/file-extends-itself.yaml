format: 1
name: House
extends: file-extends-itself.yaml
