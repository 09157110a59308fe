"""The IPA: its tables, the features of any segment, and how a list of words is cut up."""
