"""The notation of patterns: its tokens, its parser and what a pattern means."""
