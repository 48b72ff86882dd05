"""Engines print the lowered form as code. None knows a step or a function of the language."""
