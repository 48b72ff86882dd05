"""Checks that go beyond names and types: lints, trial games and scenarios."""
