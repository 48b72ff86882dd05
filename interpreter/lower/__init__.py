"""Lowers typed rules to procedures of a few simple operations, which an engine prints."""
