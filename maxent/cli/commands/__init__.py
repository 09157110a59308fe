"""One module for each of `maxent.cli.COMMANDS`, with a Click object called ``command``."""
