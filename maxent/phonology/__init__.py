"""Features, natural classes, transcriptions, syllables, lexicons and the pattern notation."""
