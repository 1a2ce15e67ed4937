"""Runs the conformance checks from your own test suite."""

from collections.abc import Sequence
from pathlib import Path

from indicatrix_conformance.checks.expected import read_expected
from indicatrix_conformance.checks.verification import offered, verify
from indicatrix_conformance.guard.baseline import read_baseline
from indicatrix_conformance.guard.regressions import regressions
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.levels import ALL_LEVELS
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render.failure_summary import failure_summary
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
    level: str = ALL_LEVELS,
    precision: str | None = None,
    supports: str | Sequence[str] = (),
) -> Json:
    """Check a subject against the references' recorded answers, without asserting anything.

    Parameters
    ----------
    subject : dict, object, str or list of str, optional
        A dict from the names of measures to plain functions, or to "module:callable"; an object or class
        with `describe` and `compute`, or "module:object"; or a command line as a list. What is given by
        name runs in a child process. The default is Indicatrix itself.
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
    level : {"all", "definition"}, default "all"
        Which verdicts decide whether the subject conforms: robustness and conventions too, or the
        definition alone. Indicatrix itself is always held to all.
    precision : {"float64", "float32"}, optional
        The precision that the subject works in. The default is the one in its description.
    supports : str or sequence of str, optional
        Further kinds of case to ask the subject, as in `Description`.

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
    kinds = [supports] if isinstance(supports, str) else supports
    with (
        open_subject(subject, timeout, precision, kinds) as opened,
        open_sources(offered(inventory, opened)) as sources,
    ):
        return {"format": FORMAT, **to_json(verify(inventory, opened, sources, divergences, level=level))}


def assert_conforms(
    subject: Target | None = None,
    *,
    measures: str | Sequence[str] = (),
    references: str | Sequence[str] = (),
    fixtures: str | Sequence[str] = (),
    expected: Path | str | None = None,
    timeout: float | None = None,
    level: str = ALL_LEVELS,
    precision: str | None = None,
    supports: str | Sequence[str] = (),
    baseline: Path | str | None = None,
    output: Path | str | None = None,
) -> Json:
    """Fail the calling test unless the subject agrees with the references' recorded answers.

    Parameters
    ----------
    subject : dict, object, str or list of str, optional
        A dict from the names of measures to plain functions, or to "module:callable"; an object or class
        with `describe` and `compute`, or "module:object"; or a command line as a list. What is given by
        name runs in a child process. The default is Indicatrix itself.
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
    level : {"all", "definition"}, default "all"
        Which verdicts decide whether the subject conforms: robustness and conventions too, or the
        definition alone. Indicatrix itself is always held to all.
    precision : {"float64", "float32"}, optional
        The precision that the subject works in. The default is the one in its description.
    supports : str or sequence of str, optional
        Further kinds of case to ask the subject, as in `Description`.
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
        If the subject does not conform. The message names every failing measure under its cause, and
        gives the smallest failing inputs with both numbers.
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

    A plain function needs no class:

    >>> def correlation(data, layout):
    ...     return np.corrcoef(pdist(data), pdist(layout))[0, 1]
    >>> report = assert_conforms({"pearson_r": correlation}, fixtures="wine_*", level="definition")
    >>> report["measures"]["pearson_r"]["verdicts"]["definition"]
    'passes'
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
        level=level,
        precision=precision,
        supports=supports,
    )
    report: Report = from_json(Report, document)
    if output is not None:
        write_reports(report, Path(output))
    found = findings(report)
    if baseline is not None:
        found += regressions(read_baseline(Path(baseline)), report)
    if found:
        others = [str(each) for each in found if each.level is None]
        lines = [f"{name} {result.variant}" for name, result in report.results.items() if result.variant]
        lines = [*failure_summary(report), *lines, *others[:LISTED]]
        lines += [f"... and {len(others) - LISTED} more"] * (len(others) > LISTED)
        raise AssertionError("\n".join([f"{report.subject.name} does not conform:", *lines]))
    return document
