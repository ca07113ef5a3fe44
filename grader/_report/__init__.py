"""Renders results for people. It computes no marks."""
