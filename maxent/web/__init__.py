"""The workbench: a local page that calls the library, and the server behind it."""
