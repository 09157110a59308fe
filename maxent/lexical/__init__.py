"""Statistics of a lexicon: consonants by position, co-occurrence, and gaps."""
