"""What every package uses, `maps` included: errors, text, reading and saving files, and rate limits."""
