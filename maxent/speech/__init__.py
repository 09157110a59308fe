"""Items as sound: synthetic speech, or a script for a speaker."""
