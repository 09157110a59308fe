"""Find the changes in pairs of inputs and outputs, and the constraints that drive them."""
