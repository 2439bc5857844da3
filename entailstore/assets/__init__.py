"""Models and the server: fetched once, verified and cached."""
