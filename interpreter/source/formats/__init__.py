"""Reads YAML and JSON as documents, checks them against a JSON Schema, and writes them again.

>>> from interpreter.source.formats.yaml_writer import write_yaml
>>> zones = load("bitwa-na-morzu").merged.document.section("zones")
>>> print(write_yaml(zones.section("hand")), end="")
each: player
seen_by: owner
"""
