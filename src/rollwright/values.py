"""Single values and chances, for people and for JSON."""

import math
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from typing import Any

from rollwright import limits
from rollwright.words import kebab, printable

_LONGEST = 10**limits.TOTAL_DIGITS


def builtin(value: Any) -> Any:
    """Python's own number or flag for one of NumPy's."""
    is_numpys = type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0
    return value.item() if is_numpys else value


def plain(value: Any) -> Any:
    """What JSON can hold. Named values are kebab-case, and fractions are like "23/4"."""
    if value is None or type(value) in (int, str, bool):
        return value
    if (own := builtin(value)) is not value:
        return plain(own)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Enum):
        return kebab(value.value if isinstance(value.value, str) else value.name)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if names := getattr(value, "_fields", None) or getattr(value, "__dataclass_fields__", None):
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, tuple | frozenset):
        items = list(map(plain, value))
        return items if isinstance(value, tuple) else sorted(items, key=str)
    return str(value)


def shown(value: Any) -> str:
    """A value as one line of text."""
    return str(value) if type(value) is int else worded(plain(value))


def worded(value: Any) -> str:
    """The same for a value that is JSON already, as in the log."""
    return printable(json_text(value))


def flat(value: Any) -> Any:
    """A value for one cell of a data frame: a number, a flag or text."""
    if isinstance(value, Fraction) and value.denominator > 1:
        return as_float(value)
    held = plain(value)
    return json_text(held) if isinstance(held, list | dict) else held


def json_text(value: Any) -> str:
    """What `plain` gives, in words."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {json_text(item)}" for name, item in value.items())
    if isinstance(value, list):
        return (
            ", ".join(f"({json_text(v)})" if isinstance(v, list) else json_text(v) for v in value)
            or "none"
        )
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def percent(weight: int, total: int, places: int = 2) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    steps = 100 * 10**places
    rounded = (2 * weight * steps + total) // (2 * total)
    if rounded == 0 < weight:
        return f"<{1 / 10**places:.{places}f}%"
    if rounded == steps and weight < total:
        return f">{(steps - 1) / 10**places:.{places}f}%"
    return f"{rounded / 10**places:.{places}f}%"


def as_float(number: Fraction | float) -> float | None:
    """None for what is too large for a float."""
    try:
        return float(number) if math.isfinite(number) else None
    except OverflowError:
        return None


def approximate(number: Fraction | float) -> str:
    value = as_float(number)
    if value is None:
        return "past 1e308"
    if value and not 0.01 <= abs(value) < 1e15:
        return f"{value:.3g}"
    return in_hundredths(number).rstrip("0").removesuffix(".")


def in_hundredths(number: Fraction | float) -> str:
    """A half is rounded away from 0, as a chance's is. A format would make 1.125 into 1.12."""
    whole, part = divmod(math.floor(abs(Fraction(number)) * 100 + Fraction(1, 2)), 100)
    return f"{'-' * (number < 0)}{whole}.{part:02}"


def exact_text(number: Fraction) -> str | None:
    """None if it has too many digits."""
    return str(number) if max(abs(number.numerator), number.denominator) < _LONGEST else None


def fractions_over(total: int) -> Callable[[int], str | None]:
    """Writes a weight as a fraction in lowest terms, or None if that has too many digits."""
    # Reducing costs a gcd, which for 10000d6 would take minutes in all. But if a prime's power
    # in the total is too long by more than `needed`, a weight must have that factor to fit.
    needed = 1
    if total > _LONGEST:
        for prime in (2, 3, 5, 7, 11, 13):
            spare = prime ** int(30 / math.log2(prime))
            if total % (spare * prime ** int(limits.TOTAL_DIGITS / math.log10(prime))) == 0:
                needed = spare
                break

    def write(weight: int) -> str | None:
        if weight % needed:
            return None
        common = math.gcd(weight, total)
        if (denominator := total // common) >= _LONGEST:
            return None
        return f"{weight // common}/{denominator}" if denominator > 1 else str(weight // common)

    return write
