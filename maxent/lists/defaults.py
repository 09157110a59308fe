"""The default of `make_lists`, which a command can show without loading it."""

DEFAULT_MAX_RUN = 3
