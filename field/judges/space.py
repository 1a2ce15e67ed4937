"""Points as fractions, with their exact squared distances and ranks."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

from indicatrix_conformance.catalogue.judges import exact_rows
from indicatrix_conformance.protocol import Request

DIGITS = 60

Point: TypeAlias = tuple[Fraction, ...]


class Undefined(ArithmeticError):
    """The measure has no value on this input."""


def decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def average(numbers: Iterable[Decimal | int]) -> Decimal:
    listed = list(numbers)
    return Decimal(sum(listed)) / len(listed)


def squared_distance(a: Point, b: Point) -> Fraction:
    return sum(((x - y) ** 2 for x, y in zip(a, b, strict=True)), Fraction(0))


def distance(a: Point, b: Point) -> Decimal:
    return decimal(squared_distance(a, b)).sqrt()


def correlation(first: Sequence[Decimal], second: Sequence[Decimal]) -> Decimal:
    if len(set(first)) < 2 or len(set(second)) < 2:
        raise Undefined
    x, y = ([value - mean for value in each] for each, mean in ((s, average(s)) for s in (first, second)))
    return dot(x, y) / (dot(x, x) * dot(y, y)).sqrt()


def dot(first: Sequence[Decimal], second: Sequence[Decimal]) -> Decimal:
    return sum((a * b for a, b in zip(first, second, strict=True)), Decimal(0))


class Space:
    """The data or the layout."""

    def __init__(self, points: list[Point]) -> None:
        self.points = points
        self.rows = range(len(points))

    @cached_property
    def squares(self) -> list[list[Fraction]]:
        if len(set(self.points)) < 2:
            raise Undefined
        squares = [[Fraction(0) for _ in self.rows] for _ in self.rows]
        for i, j in combinations(self.rows, 2):
            squares[i][j] = squares[j][i] = squared_distance(self.points[i], self.points[j])
        return squares

    @cached_property
    def distances(self) -> list[list[Decimal]]:
        return [[decimal(square).sqrt() for square in row] for row in self.squares]

    @cached_property
    def pairs(self) -> list[Decimal]:
        """The distance of each distinct pair."""
        return [self.distances[i][j] for i, j in combinations(self.rows, 2)]

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """For each point, the others from the nearest to the farthest."""
        return [sorted((j for j in self.rows if j != i), key=self.squares[i].__getitem__) for i in self.rows]

    def nearest(self, i: int, k: int) -> list[int]:
        if k >= len(self.points):
            raise Undefined
        return self.neighbours[i][:k]

    def rank(self, i: int, j: int) -> int:
        return self.neighbours[i].index(j) + 1


class Inputs:
    """A request's two spaces, and the rows of each of its classes."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.data, self.layout = Space(exact_rows(request.data)), Space(exact_rows(request.layout))
        self.n, self.rows = len(request.layout), self.layout.rows
        self.labels = [] if request.labels is None else request.labels.tolist()

    @cached_property
    def classes(self) -> list[list[int]]:
        names = dict.fromkeys(self.labels)
        if not 1 < len(names) < self.n:
            raise Undefined
        return [[i for i in self.rows if self.labels[i] == name] for name in names]

    def alike(self, i: int, j: int) -> bool:
        return len(self.classes) > 1 and self.labels[i] == self.labels[j]
