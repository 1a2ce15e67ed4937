"""The witnesses: one folder per outside implementation, the naive transcriptions and the fixture generator."""
