"""Turns a spreadsheet, or a YAML or JSON list of records, into a component's `list`."""
