"""Labelled tables: the built-in sets, and users' own files."""
