"""Automata over arrays of symbols: violations, the partition function and sampling."""
