"""Build the static site, and serve it."""
