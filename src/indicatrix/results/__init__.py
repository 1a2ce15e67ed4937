"""What a caller gets back: scores, reports and comparisons, with their tables and saved forms."""
