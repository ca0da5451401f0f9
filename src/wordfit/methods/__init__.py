"""Ways of scoring a word in its place, one to a file."""
