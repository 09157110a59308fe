"""Fitting, induction and criticism, on one optimiser."""
