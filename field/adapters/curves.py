"""A reference is never asked about a k past the end of its curve, but a subject is."""

from indicatrix_conformance import Answer, Request
from reference.adapting import TableAdapter


class EndingCurves(TableAdapter):
    """Refuses such a k, since it is the adapter that indexes the curve, and not the implementation."""

    def compute(self, request: Request) -> Answer:
        try:
            return super().compute(request)
        except IndexError:
            return Answer(refused="its curve ends before this k")
