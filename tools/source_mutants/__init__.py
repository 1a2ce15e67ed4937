"""Edits the numerical code, one small fault at a time, and sees whether the verification notices."""
