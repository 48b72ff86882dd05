"""Compiles typed rules to Python. No text from a rule file is ever parsed as code."""
