"""Sphinx's settings. The site must work from file://, so nothing here may load anything from a network."""

import indicatrix

project = "Indicatrix"
author = "The Indicatrix contributors"
copyright = f"{author}. MIT licence"
release = indicatrix.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "numpydoc", "tools.manual.extension"]

myst_enable_extensions = ["attrs_inline", "dollarmath"]
myst_dmath_allow_space = False
myst_heading_anchors = 4
smartquotes = False

default_role = "literal"
autodoc_member_order = "groupwise"
autodoc_typehints = "none"
numpydoc_show_class_members = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"Indicatrix {release}"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_math_renderer = "mathml"
html_copy_source = False
# Summaries are fetched from each page, which browsers forbid under file://.
html_show_search_summary = False
