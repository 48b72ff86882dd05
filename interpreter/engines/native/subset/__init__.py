"""Translates a subset of typed Python. docs/architecture.md says what is in it."""
