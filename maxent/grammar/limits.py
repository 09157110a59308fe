"""Limits on weights and priors, which the files and the optimiser must agree on."""

MAX_WEIGHT = 1e9
MIN_SIGMA = 1e-6
