"""People's ratings: reading them, judging models by them, and fitting models to them."""
