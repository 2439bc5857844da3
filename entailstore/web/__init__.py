"""A store over HTTP, in a browser, and for assistants."""
