"""What callers hand in, checked and brought to a few plain forms."""
