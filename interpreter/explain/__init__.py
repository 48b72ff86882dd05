"""Answers about a position: why a move is not allowed, and what an expression comes to."""
