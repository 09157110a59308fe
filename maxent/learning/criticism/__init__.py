"""The critic: what a lexicon and the automata say about a grammar's constraints."""
