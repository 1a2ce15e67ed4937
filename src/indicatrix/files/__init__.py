"""Files as people save them, turned into data, layouts and labels that are in step row by row."""
