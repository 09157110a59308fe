"""Cut typed words into a chart's segments, by a convention that is already settled."""
