"""nxcurve, through the reference's adapter."""

from field.adapters.curves import EndingCurves
from reference.nxcurve import adapter


class Adapter(EndingCurves, adapter.Adapter):
    pass
