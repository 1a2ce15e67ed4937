"""The references: adapters for outside implementations, the transcriptions, the fixtures' recipes."""
