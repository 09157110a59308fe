"""Find the few generalisations that a phonologist would write, and put them in her words."""
