"""Turns files into one merged document that remembers where each value was written."""
