"""Text, LaTeX, HTML and pictures. Nothing here decides a question."""
