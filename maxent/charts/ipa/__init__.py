"""The IPA: its tables, and the features of any segment."""
