"""Counterbalanced lists of trials, and the files that an experiment loads."""
