"""Matplotlib figures. Each draws on `ax=`, or on a new figure, and returns the axes."""

from indicatrix.views.charts import curves, persistence
from indicatrix.views.pairs import coranking, shepard
from indicatrix.views.scatter import by_class, classes, points

__all__ = ["by_class", "classes", "coranking", "curves", "persistence", "points", "shepard"]
