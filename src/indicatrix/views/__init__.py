"""Pictures of results: Matplotlib figures in `plot`, and the HTML report. Matplotlib loads on first use."""

from indicatrix.views import plot
from indicatrix.views.html_report import write_report

__all__ = ["plot", "write_report"]
