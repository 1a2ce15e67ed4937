"""Files as people save them, turned into data, layouts and labels. docs/files.md states the rules."""
