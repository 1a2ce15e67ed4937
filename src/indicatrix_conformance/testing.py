"""Runs the conformance checks from your own test suite."""

from collections.abc import Sequence
from pathlib import Path

from indicatrix_conformance.checks.expected import read_expected
from indicatrix_conformance.checks.verification import offered, verify
from indicatrix_conformance.guard.baseline import read_baseline
from indicatrix_conformance.guard.regressions import regressions
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render.page import write_reports
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import Report
from indicatrix_conformance.storage import FORMAT, HarnessError, from_json, to_json
from indicatrix_conformance.transport.sources import open_sources
from indicatrix_conformance.transport.subjects import Target, open_subject

LISTED = 20


def run_conformance(
    subject: Target | None = None,
    *,
    measures: str | Sequence[str] = (),
    references: str | Sequence[str] = (),
    fixtures: str | Sequence[str] = (),
    expected: Path | str | None = None,
    timeout: float | None = None,
) -> Json:
    """Check a subject against the references' recorded answers, without asserting anything.

    Parameters
    ----------
    subject : object, str or list of str, optional
        An object or class with `describe` and `compute`, which runs in this process; "module:object",
        which runs in a child process; or a command line as a list. The default is Indicatrix itself.
    measures : str or sequence of str, optional
        Names or shell patterns of the measures to check. The default is all that the subject offers.
    references : str or sequence of str, optional
        The same for references. This filter turns tiers and behaviour checks off.
    fixtures : str or sequence of str, optional
        The same for fixtures. This filter also turns tiers and behaviour checks off.
    expected : str or Path, optional
        A TOML file of the subject's expected divergences.
    timeout : float, optional
        How many seconds the subject may take on one case: 60 unless given, and 300 for the default
        subject, which may have to compile.

    Returns
    -------
    dict
        The report, as verification.json would hold it.

    Raises
    ------
    ValueError
        If the subject cannot be started, a filter matches nothing, or `expected` or `timeout` is invalid.

    See Also
    --------
    assert_conforms : The same run as an assertion.

    Examples
    --------
    >>> import numpy as np
    >>> from scipy.spatial.distance import pdist
    >>> from indicatrix_conformance import Description
    >>> class Mine:
    ...     def describe(self):
    ...         return Description("mine", "1.0", ["pearson_r"])
    ...
    ...     def compute(self, request):
    ...         return np.corrcoef(pdist(request.data), pdist(request.layout))[0, 1]
    >>> report = run_conformance(Mine, references="scipy", fixtures="wine_pca")
    >>> [(row["fixture"], row["status"]) for row in report["measures"]["pearson_r"]["comparisons"]]
    [('wine_pca', 'agrees')]
    """
    filters = ([names] if isinstance(names, str) else names for names in (measures, references, fixtures))
    inventory = load_inventory().select(*filters)
    divergences = read_expected(expected)
    with open_subject(subject, timeout) as opened, open_sources(offered(inventory, opened)) as sources:
        return {"format": FORMAT, **to_json(verify(inventory, opened, sources, divergences))}


def assert_conforms(
    subject: Target | None = None,
    *,
    measures: str | Sequence[str] = (),
    references: str | Sequence[str] = (),
    fixtures: str | Sequence[str] = (),
    expected: Path | str | None = None,
    timeout: float | None = None,
    baseline: Path | str | None = None,
    output: Path | str | None = None,
) -> Json:
    """Fail the calling test unless the subject agrees with the references' recorded answers.

    Parameters
    ----------
    subject : object, str or list of str, optional
        An object or class with `describe` and `compute`, which runs in this process; "module:object",
        which runs in a child process; or a command line as a list. The default is Indicatrix itself.
    measures : str or sequence of str, optional
        Names or shell patterns of the measures to check. The default is all that the subject offers.
    references : str or sequence of str, optional
        The same for references. This filter turns tiers and behaviour checks off.
    fixtures : str or sequence of str, optional
        The same for fixtures. This filter also turns tiers and behaviour checks off.
    expected : str or Path, optional
        A TOML file of the subject's expected divergences.
    timeout : float, optional
        How many seconds the subject may take on one case: 60 unless given, and 300 for the default
        subject, which may have to compile.
    baseline : str or Path, optional
        A folder that `accept` wrote. The run then also fails if it is worse than the accepted one.
        It cannot be combined with the filters.
    output : str or Path, optional
        A folder in which to write the report and its pages, whether or not the subject conforms.

    Returns
    -------
    dict
        The report, as verification.json would hold it.

    Raises
    ------
    AssertionError
        If the subject does not conform. The message names the measure, the fixture and both numbers of
        each of the first twenty findings, and any known mistake that explains them.
    ValueError
        If the subject cannot be started, a filter matches nothing, or another argument is invalid.

    See Also
    --------
    run_conformance : The same run without the assertion.

    Examples
    --------
    >>> import numpy as np
    >>> from scipy.spatial.distance import pdist
    >>> from indicatrix_conformance import Description
    >>> class Mine:
    ...     def describe(self):
    ...         return Description("mine", "1.0", ["pearson_r"])
    ...
    ...     def compute(self, request):
    ...         return np.corrcoef(pdist(request.data), pdist(request.layout))[0, 1]
    >>> assert_conforms(Mine, fixtures="wine_pca")["subject"]
    {'name': 'mine', 'version': '1.0'}
    """
    __tracebackhide__ = True
    if baseline is not None and (measures or references or fixtures):
        raise HarnessError("A baseline holds a whole run, so drop either `baseline` or the filters.")
    document = run_conformance(
        subject,
        measures=measures,
        references=references,
        fixtures=fixtures,
        expected=expected,
        timeout=timeout,
    )
    report: Report = from_json(Report, document)
    if output is not None:
        write_reports(report, Path(output))
    found = findings(report)
    if baseline is not None:
        found += regressions(read_baseline(Path(baseline)), report)
    if found:
        lines = [f"{name} {result.variant}" for name, result in report.results.items() if result.variant]
        lines += map(str, found[:LISTED])
        lines += [f"... and {len(found) - LISTED} more"] * (len(found) > LISTED)
        raise AssertionError("\n".join([f"{report.subject.name} does not conform:", *lines]))
    return document
