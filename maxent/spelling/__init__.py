"""Read spellings as sounds, and spell sounds, in any language that has a lexicon of both."""
