"""Feature charts, natural classes, syllables, and words as a chart's segments."""
