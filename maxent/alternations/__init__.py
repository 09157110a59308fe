"""Inputs and their outputs: the candidates that faithfulness allows, and sums over them."""
