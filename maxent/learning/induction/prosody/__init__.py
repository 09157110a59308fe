"""Statements about stress and the size of words, which no change of one segment can show."""
