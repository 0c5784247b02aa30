"""Who is on which side of what was said, and with which attributes."""

from collections.abc import Collection, Sequence
from typing import Any

from rollwright.campaign.requests.binding import check_named_once, from_sheets, one_for_each
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.requests.said import Attribute, Mention, Phrase, Said, Versus
from rollwright.errors import AmbiguousRequest, InvalidRequest
from rollwright.rules.definition import Rule
from rollwright.words import kebab


def request_of(rule: Rule[..., Any], said: Said, varied: Collection[str]) -> CampaignRequest:
    settled = {*map(kebab, said.arguments), *map(kebab, varied)}
    sides = list(map(_with_attributes, _two_sides(rule, said.phrases, settled)))
    check_named_once([key for side in sides for key, _ in side])
    taken = {key for side in sides for _, attributes in side for key in attributes}
    loose = [p.key for p in said.phrases if isinstance(p, Attribute) and p.key not in taken]
    return CampaignRequest(rule.name, list(map(dict, sides)), loose, said.arguments, said.reason)


def _two_sides(
    rule: Rule[..., Any], phrases: Sequence[Phrase], settled: Collection[str]
) -> tuple[Sequence[Phrase], Sequence[Phrase]]:
    """`settled` has the keys of the parameters that need no sheet."""
    ours, theirs = from_sheets(rule)
    splits = [place for place, phrase in enumerate(phrases) if isinstance(phrase, Versus)]
    if not theirs:
        if splits:
            _check_rivals(rule, phrases, len(splits))
        return phrases, ()
    if len(splits) > 1:
        raise InvalidRequest(f"{rule.name} has two sides, so it takes one `vs`.")
    if splits:
        return phrases[: splits[0]], phrases[splits[0] + 1 :]
    mentions = [(place, p) for place, p in enumerate(phrases) if isinstance(p, Mention)]
    starts = [place for place, mention in mentions[1:] if not mention.joined]
    takes_many = any(map(one_for_each, ours))
    needs_nobody = all(p.key in settled or p.by_name for p in theirs)
    is_typed_out = all(p.key in settled or p.by_name or not p.required for p in ours)
    if not starts or (needs_nobody and (takes_many or is_typed_out)):
        return phrases, ()
    if needs_nobody or (len(starts) > 1 and (takes_many or not one_for_each(theirs[0]))):
        raise AmbiguousRequest(
            "Who is on which side? Put `vs` between the two sides, and `and` within one."
        )
    split = starts[0]
    if _attributes_lead(phrases):  # `nerve keen savvy guard`
        split = max(place for place, _ in mentions if place < split) + 1
    return phrases[:split], phrases[split:]


def _check_rivals(rule: Rule[..., Any], phrases: Sequence[Phrase], splits: int) -> None:
    """Where each is for herself, `vs` may stand between single characters."""
    if not any(getattr(p.kind, "least", 0) > 1 for p in from_sheets(rule)[0]):
        raise InvalidRequest(f"{rule.name} is not against anyone. Take out `vs`.")
    if sum(len(p.members) for p in phrases if isinstance(p, Mention)) > splits + 1:
        raise InvalidRequest(
            f"In {rule.name} each is for herself, and there are no teams. Take out `vs`, "
            "or use a rule for teams."
        )


def _attributes_lead(phrases: Sequence[Phrase]) -> bool:
    told = (phrase for phrase in phrases if isinstance(phrase, Mention | Attribute))
    return isinstance(next(told, None), Attribute)


def _with_attributes(phrases: Sequence[Phrase]) -> list[tuple[str, tuple[str, ...]]]:
    """Attributes go with the names before them: `keen nerve guard savvy`, `myra gruff pstr`.

    If an attribute comes first, they go with the names after them instead.
    """
    told = [phrase for phrase in phrases if isinstance(phrase, Mention | Attribute)]
    backward = not _attributes_lead(told)
    groups: list[list[tuple[str, tuple[str, ...]]]] = []
    attributes: tuple[str, ...] = ()
    in_run = False
    for phrase in reversed(told) if backward else told:
        if isinstance(phrase, Attribute):
            before = attributes if in_run else ()
            attributes = (phrase.key, *before) if backward else (*before, phrase.key)
        else:
            groups.append([(member.key, attributes) for member in phrase.members])
        in_run = isinstance(phrase, Attribute)
    return [one for group in (reversed(groups) if backward else groups) for one in group]
