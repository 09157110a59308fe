"""Make a plan for reading a file, and follow it. Every guess about a user's input is here."""
