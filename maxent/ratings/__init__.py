"""Evaluation against ratings, stimulus design and lexical statistics."""
