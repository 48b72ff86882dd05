"""What a running game is made of: pieces, zones, chance, knowledge, moves and views."""
