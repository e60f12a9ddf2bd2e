"""The explorer: one page, which asks either a local server or Python in the browser."""
