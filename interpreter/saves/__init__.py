"""Games that people are playing: their record, undo, and saving to disk."""
