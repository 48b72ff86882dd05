"""Prints the lowered form, and the Python bodies that it calls, as WebAssembly, and runs that."""
