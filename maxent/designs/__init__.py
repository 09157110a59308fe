"""Nonce words with chosen properties, and sets of them that differ in one thing only."""
