"""How a path with unknowns ends: each real result or next round that it stands for."""

from collections.abc import Iterable
from typing import Any

from rollwright.probability.distribution import certain
from rollwright.probability.kernels.packing import Packing
from rollwright.solver.lazy.lazy_run import LazyRun
from rollwright.solver.lazy.templates import template
from rollwright.solver.lazy.unknown import Unknown, simplified
from rollwright.solver.lazy.variables import Terms, Variable, by_part, value_of


class Ending:
    """The unknowns in it are packed into one sum. `odds` are of that, and of the path's fitting."""

    def __init__(self, end: Any, run: LazyRun) -> None:
        holes: list[Unknown] = []
        self._end, self._fill = end, template(end, Unknown, holes)
        self.shape = type(end), len(holes)
        self._holes = [(*simplified(hole), hole.is_flag) for hole in holes]
        several = [run.algebra.bounds(terms) for _, terms, _ in self._holes if len(holes) > 1]
        self._packing = Packing(several)
        packed: Terms = {}
        for (_, terms, _), scale in zip(self._holes, self._packing.scales, strict=False):
            for key, factor in terms.items():
                packed[key] = packed.get(key, 0) + factor * scale
        self.odds = run.odds_of(packed) if packed else certain(0)
        self.shown = by_part(packed, None)

    def every_way(self) -> Iterable[tuple[Any, int]]:
        weights = self.odds.weights
        columns = self._packing.unpacked(weights) if len(self._holes) > 1 else [list(weights)]
        return zip(self._filled(columns), weights.values(), strict=True)

    def at(self, values: dict[Variable, Any]) -> Any:
        return next(iter(self._filled([[_total(terms, values)] for _, terms, _ in self._holes])))

    def _filled(self, columns: list[list[int]]) -> Iterable[Any]:
        """There is a column of totals for each unknown."""
        if self._fill is None:
            return [self._end]
        shown = [
            [bool(offset + one) for one in column] if is_flag else [offset + one for one in column]
            for column, (offset, _, is_flag) in zip(columns, self._holes, strict=True)
        ]
        return map(self._fill, zip(*shown, strict=True))


def _total(terms: Terms, values: dict[Variable, Any]) -> int:
    return sum(
        value_of((0, ((function, factor),)), value)
        for (variable, function), factor in terms.items()
        for value in (values[variable] if variable.copies else [values[variable]])
    )
