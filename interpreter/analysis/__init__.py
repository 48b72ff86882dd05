"""Plays many games, and says what they show."""
