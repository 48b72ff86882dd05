"""Prints the lowered form as WebAssembly. Nobody watches a native game, so it has no secrets."""
