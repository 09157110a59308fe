"""Figures of results, for files and for pages. They need Matplotlib, the ``plot`` extra."""
