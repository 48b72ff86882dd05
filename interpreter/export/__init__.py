"""Turns rules and games into other things: sentences, paper, differences and scenarios."""
