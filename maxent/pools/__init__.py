"""The candidate words that a design chooses from, drawn or given, and their measures."""
