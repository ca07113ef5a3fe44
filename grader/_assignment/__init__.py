"""Reads an assignment and its scenarios from YAML."""
