"""From a caller's inputs and keywords to scores."""
