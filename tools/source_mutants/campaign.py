"""A run over many mutants, which keeps each result on disk and so can be resumed or shared out."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from indicatrix_conformance.storage import read_json, write_json
from tools.branches.instrumented_copy import InstrumentedCopy
from tools.numerical_code import NumericalCode
from tools.source_mutants.child import warm_up_numba
from tools.source_mutants.dependents import Dependents
from tools.source_mutants.edits import Mutant
from tools.source_mutants.survey import Survey
from tools.source_mutants.survivors import Excuse
from tools.source_mutants.tasks import Verification
from tools.source_mutants.trial import SURVIVED, Result, Trials


class Campaign:
    """What it keeps under `build` holds until the package's source changes. New cases only add to it."""

    def __init__(self, code: NumericalCode, verification: Verification, build: Path, seconds: float) -> None:
        self.folder = build / "source_mutants" / _digest(json.dumps(code.package_sources()))
        warm_up_numba()
        survey = Survey(
            verification, InstrumentedCopy(code, build / "branches"), self.folder / "survey.pickle"
        )
        self.trials = Trials(code, verification, survey, Dependents(code), seconds)

    def result(self, mutant: Mutant, excuse: Excuse | None) -> Result:
        file = self.folder / f"{_digest(mutant.name)}.json"
        result = self.trials.run(
            mutant, read_json(file, Result, "a mutant's result") if file.exists() else Result()
        )
        test = excuse.test if excuse and result.outcome == SURVIVED else ""
        if test != result.failed_test:
            result = replace(
                result, failed_test=test if test and self.trials.fails_test(mutant, test) else ""
            )
        write_json(file, result)
        return result


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
