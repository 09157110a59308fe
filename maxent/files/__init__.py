"""Text, tables and YAML on disk: the one way in and the one way out."""
