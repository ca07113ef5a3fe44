"""Turns the games that were played into findings and marks."""
