"""The Grammar value and its files."""
