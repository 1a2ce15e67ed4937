"""Checks an implementation of the Indicatrix measures, ours or yours, against outside references.

The implementation under test is the *subject*. A run reads what to compare from `catalogue`, gets the
subject's and the references' answers through `transport`, judges them in `checks`, and gathers the
results in a `report`. `render` presents a report, and `guard` compares it with an accepted one.
`fault_search` looks for faults that all this would miss.

The harness never imports `indicatrix`: it reaches it through `protocol`, like any other subject.
"""

from indicatrix_conformance.protocol import Answer, Description, Request, Unavailable, Unsupported

__all__ = ["Answer", "Description", "Request", "Unavailable", "Unsupported"]
