"""The witnesses: a folder per outside implementation, the transcriptions and the fixture generator."""
