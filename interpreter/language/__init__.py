"""Checks the names and types in a merged document, and builds the typed rules."""
