"""Builds the manual with Sphinx: python -m tools.manual SITE

The README and docs/ are written to be read in the repository. They are copied to a temporary folder with
their links redirected, the pages for the measures and the API are generated beside them, and Sphinx builds
that folder.
"""
