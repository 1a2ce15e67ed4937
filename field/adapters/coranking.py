"""coRanking, through the reference's adapter."""

from field.adapters.curves import EndingCurves
from reference.coranking import adapter


class Adapter(EndingCurves, adapter.Adapter):
    pass
