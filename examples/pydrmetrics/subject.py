"""pyDRMetrics as a subject: `indicatrix verify --subject examples.pydrmetrics.subject:Subject`."""

from importlib.metadata import version

from pyDRMetrics.pyDRMetrics import DRMetrics

from indicatrix_conformance import Answer, Description, Unsupported

# It fills its co-ranking matrix in a Python loop.
MOST_POINTS = 200


class Subject:
    def describe(self):
        return Description("pyDRMetrics", version("pyDRMetrics"), ["qnx", "residual_variance"])

    def compute(self, request):
        points = len(request.data)
        if points > MOST_POINTS:
            raise Unsupported(f"{points} points would take too long")
        metrics = DRMetrics(request.data, request.layout)
        if request.measure == "residual_variance":
            return Answer(metrics.Vr)
        if request.options["k"] >= points:
            return Answer(refused="its curve ends at k = N - 1")
        return Answer(metrics.QNN[request.options["k"] - 1], curve=metrics.QNN)
