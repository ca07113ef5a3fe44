"""Learns by experiment how one program tells the game: its keys, its cards and what its lines mean."""
