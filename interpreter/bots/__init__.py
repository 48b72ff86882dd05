"""Players that are not people. Each is handed only what its seat may know."""
