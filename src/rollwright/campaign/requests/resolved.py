"""What a request comes to, once the sheets have been read."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from rollwright.campaign.requests.context import Context
from rollwright.request.plans import Plan
from rollwright.rules.definition import Call


class Resolved(NamedTuple):
    """One roll to make: a call, or notation.

    `sides` has the keys of those who roll, and of those it is against. `cites` has the keys of
    those whose values it takes as `@name.field`.
    """

    request: Call | str
    dialect: str
    variables: Mapping[str, Any] = {}
    sides: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    title: str = ""
    cites: tuple[str, ...] = ()
    stated: Collection[str] = ()  # The parameters that the request itself gives.
    remarks: Sequence[str] = ()

    def plan(self, context: Context) -> Plan:
        return context.engine.reader.plan_for_log(self.request, self.dialect, self.variables)
