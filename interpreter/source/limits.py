"""Limits on what is read. docs/limits.md states them for users."""

FILE_BYTES = 1_000_000
UNPACKED_BYTES = 20_000_000
NESTING = 40
VALUES = 100_000
FILES = 30
NUMBER = 10**15
SHEET_ROWS = 20_000
SHEET_COLUMNS = 100
PROBLEMS = 100
