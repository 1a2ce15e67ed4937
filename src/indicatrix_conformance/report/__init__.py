"""The result of a run as typed data, and what follows from it alone: findings, summaries, the baseline."""
