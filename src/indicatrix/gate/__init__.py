"""A check for CI: is a new layout worse than the accepted ones, overall or for a class?"""
