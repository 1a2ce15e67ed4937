"""Runs the requested formulas on each layout and makes Scores of their outcomes."""

import inspect
import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from indicatrix.model.arrays import Floats
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.measure import Measure
from indicatrix.model.outcome import Chance, Outcome, Z
from indicatrix.model.wording import Message, keyword
from indicatrix.results.score import Score
from indicatrix.scoring.alignment import Inputs
from indicatrix.scoring.confidence_interval import uncertainty
from indicatrix.scoring.prepared_inputs import Stage
from indicatrix.scoring.requests import Request
from indicatrix.scoring.settings import Settings
from indicatrix.sweep.scene import play

SHUFFLE_STREAM = 102
# Shuffles share a pass, and with it the data's side, as far as this many points in all.
SHUFFLED_POINTS_PER_PASS = 1 << 19

Results = dict[str, Score | str]


@dataclass
class _Part:
    """One measure on one layout."""

    request: Request
    stage: Stage
    results: Results
    options: Mapping[str, Any]

    @property
    def measure(self) -> Measure:
        return self.request.measure


def score_layouts(
    layouts: Sequence[Inputs], requests: Sequence[Request], settings: Settings
) -> list[Results]:
    """For each layout, each measure's Score or the reason why it was skipped."""
    tables: list[Results] = [{} for _ in layouts]
    parts = []
    for inputs, results in zip(layouts, tables, strict=True):
        stage = Stage(inputs, settings)
        for request in requests:
            try:
                parts.append(_Part(request, stage, results, _admitted(request, stage)))
            except UndefinedError as error:
                _skip(request, results, error)
            except MemoryError as error:
                results[request.measure.name] = _shortage(request, error)

    outcomes = play([_outcome_within_memory(part) for part in parts])
    scored = []
    for part, outcome in zip(parts, outcomes, strict=True):
        if isinstance(outcome, UndefinedError):
            _skip(part.request, part.results, outcome)
        else:
            scored.append((part, outcome))
    chances = _shuffled_chances(
        [part for part, outcome in scored if _lacks_exact_chance(part, outcome)], settings
    )
    for part, outcome in scored:
        outcome = replace(outcome, chance=chances[id(part)]) if id(part) in chances else outcome
        part.results[part.measure.name] = _score(part, outcome)
    return [{request.measure.name: table[request.measure.name] for request in requests} for table in tables]


def _skip(request: Request, results: Results, error: UndefinedError) -> None:
    if request.named:
        raise error.within(f"{request.measure.name} is undefined here: ") from None
    results[request.measure.name] = error.message


def _shortage(request: Request, error: MemoryError) -> str:
    """The reason for a skip. A measure that was asked for by name raises instead."""
    cause = str(error) or "an allocation failed"
    if request.named:
        raise MemoryError(f"{request.measure.name}: {cause}") from error
    return f"there is not enough memory ({cause}). Allow more, or score a random subset of the rows."


def _admitted(request: Request, stage: Stage) -> dict[str, Any]:
    """The options in force. Whatever can be refused is refused here, before any real work."""
    measure = request.measure
    if obstacle := _obstacle(measure, stage):
        raise InputError(f"{measure.name}: " + obstacle) if request.named else UndefinedError(obstacle)
    inputs = stage.inputs_for(measure)
    width = inputs.layout.table.width
    if measure.layout_dimensions not in (None, width):
        raise UndefinedError(
            f"it needs a layout of {measure.layout_dimensions} columns, and this one has {width}."
        )
    try:
        options = {
            option.name: option.resolve(request.options.get(option.name, option.default), len(inputs))
            for option in measure.options
        }
    except InputError as error:
        raise error.within(f"{measure.name}: ") from None
    stage.scene_for(measure)
    return options


def _obstacle(measure: Measure, stage: Stage) -> str | None:
    inputs, sample = stage.inputs, stage.settings.sample
    if "data" in measure.needs and inputs.data is None:
        return "it needs the data, and none was given."
    if "labels" in measure.needs and inputs.classes is None:
        return Message("it needs labels, and none were given.", "it needs labels, so pass --labels.")
    if sample is not None and sample < len(inputs) and measure.sampling == "none":
        option = keyword("sample")
        return (
            "it is not built from sums over points, so "
            + option
            + " cannot estimate it. Score it without "
            + option
            + "."
        )
    if measure.max_points is not None and len(inputs) > measure.max_points:
        return f"{len(inputs):,} points are past its limit of {measure.max_points:,}. {measure.limit_reason}"
    return None


async def _outcome(measure: Measure, stage: Stage, options: Mapping[str, Any]) -> Outcome:
    result = measure.compute(stage.scene_for(measure), **options)
    outcome: Outcome = await result if inspect.isawaitable(result) else result
    if math.isnan(outcome.value):
        raise UndefinedError("its formula gives NaN on these inputs. Check them for degenerate values.")
    return outcome


async def _outcome_within_memory(part: _Part) -> Outcome:
    try:
        return await _outcome(part.measure, part.stage, part.options)
    except MemoryError as error:
        reason = _shortage(part.request, error)
    # Raised out here, it does not keep the failed formula's arrays alive through its traceback.
    raise UndefinedError(reason)


def _lacks_exact_chance(part: _Part, outcome: Outcome) -> bool:
    estimated = isinstance(outcome.chance, Chance) and outcome.chance.estimated
    return part.measure.has_chance and (outcome.chance is None or estimated)


def _shuffled_chances(parts: list[_Part], settings: Settings) -> dict[int, Chance]:
    if not (settings.shuffles and parts):
        return {}
    n_layouts = len({part.stage for part in parts})
    batch = max(1, SHUFFLED_POINTS_PER_PASS // (len(parts[0].stage.inputs) * n_layouts))
    with suppress(MemoryError):
        return _chances_in_batches(parts, settings, batch)
    # One measure and one shuffle at a time give the same values in the least memory.
    chances: dict[int, Chance] = {}
    for part in parts:
        try:
            chances |= _chances_in_batches([part], settings, 1)
        except MemoryError as error:
            reason = _shortage(part.request, error)
            logging.getLogger("indicatrix").warning("%s was not shuffled: %s", part.measure.name, reason)
    return chances


def _chances_in_batches(parts: list[_Part], settings: Settings, batch: int) -> dict[int, Chance]:
    values: dict[int, list[float]] = {id(part): [] for part in parts}
    shuffles = settings.shuffles or 0
    for first in range(0, shuffles, batch):
        stages: dict[object, Stage] = {}
        trials = []
        for shuffle in range(first, min(first + batch, shuffles)):
            for part in parts:
                key = (shuffle, part.stage, part.measure.needs)
                if key not in stages:
                    random = np.random.default_rng([settings.seed, SHUFFLE_STREAM, shuffle])
                    stages[key] = part.stage.shuffled(part.measure, random)
                trials.append((part, stages[key]))
        outcomes = play([_outcome(part.measure, stage, part.options) for part, stage in trials])
        for (part, _), outcome in zip(trials, outcomes, strict=True):
            if not isinstance(outcome, UndefinedError):
                values[id(part)].append(outcome.value)
    return {
        id(part): Chance.of_shuffles(values[id(part)], part.measure.heavy_tailed)
        for part in parts
        if values[id(part)]
    }


def _score(part: _Part, outcome: Outcome) -> Score:
    measure, stage = part.measure, part.stage
    scene, kept, n_rows = stage.scene_for(measure), stage.inputs_for(measure).rows, len(stage.inputs)
    rows = scene.order[scene.anchors] if kept is None else kept[scene.order[scene.anchors]]

    def by_input_row(values: Floats) -> Floats:
        spread = np.full(n_rows, np.nan)
        spread[rows] = values
        spread.flags.writeable = False
        return spread

    value, stderr, interval = float(outcome.value), outcome.stderr, None
    params = {**part.options, **outcome.params}
    if scene.sampled and outcome.averages:
        stderr, interval = uncertainty(value, outcome.averages, scene.size, measure.range)
    elif stderr is not None:
        interval = max(measure.range[0], value - Z * stderr), min(measure.range[1], value + Z * stderr)
    if scene.sampled:
        params["sample"] = len(rows)
    if scene.sampled or measure.seeded:
        params["seed"] = scene.seed
    chance = outcome.chance if isinstance(outcome.chance, Chance | None) else Chance(float(outcome.chance))
    return Score(
        measure=measure,
        row_names=stage.inputs.row_names,
        value=value,
        local=None if outcome.local is None else by_input_row(outcome.local),
        weights=None if outcome.weights is None else by_input_row(outcome.weights),
        rows=np.sort(rows) if len(rows) < n_rows else None,
        chance=None if chance is None else float(chance.value),
        chance_is_estimate=chance is not None and chance.estimated,
        chance_spread=None if chance is None else chance.spread,
        chance_stderr=None if chance is None else chance.stderr,
        stderr=stderr,
        interval=interval,
        params=params,
        details={**outcome.details, **{name: by_input_row(v) for name, v in outcome.point_details.items()}},
    )
