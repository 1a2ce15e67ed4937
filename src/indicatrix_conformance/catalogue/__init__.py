"""What is checked. Each module may list REFERENCES, ENTRIES and DIVERGENCES."""
