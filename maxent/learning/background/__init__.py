"""The background: smoothed tables of local statistics, fitted together with the constraints."""
