"""Find constraints and tiers in a lexicon."""
