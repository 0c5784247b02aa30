"""What people say in place of a request: `roll 2d6`, `myra attribute dex`, `myra dex hard`."""

from collections.abc import Callable

from rollwright.campaign.characters.names import VERSUS, name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.requests.context import Context
from rollwright.errors import InvalidRequest
from rollwright.notation.expression import reads_as_notation
from rollwright.remedies import DidYouMean
from rollwright.request.reader import split_reason

_LONGEST_PHRASE = 4  # In words: `sleight of hand`, `ray of frost`.


def reworded(text: str, context: Context, party: Party, reads: Callable[[str], bool]) -> str | None:
    """The request that is meant, if the text starts with no rule or dice but means only one."""
    first, *rest = words = split_reason(text)[0].split() or [""]
    reason = text[len(split_reason(text)[0]) :].split()
    if not (rest and name_key(first).replace("-", "").isalpha()) or "." in first:
        return None
    if reads_as_notation(first) or context.rules_called(first):
        return None
    if first.lower() == "roll":
        return text.lstrip()[len(first) :].lstrip()

    def is_attribute(word: str) -> bool:
        key = context.fields.key(word)
        is_field = context.fields.is_attribute(key) or party.has_numbers(key)
        return "=" not in word and bool(is_field or party.rule_named(key))

    def is_known(word: str) -> bool:
        key = name_key(word)
        return bool(
            party.is_group_word(key) or party.called(key) or party.team(key) or is_attribute(word)
        )

    if not is_known(first) or not first[0].isalpha():
        return None
    for place, word in enumerate(words):
        if context.rules_called(word) and not is_known(word):
            return " ".join([word, *words[:place], *words[place + 1 :], *reason])
    lengths = range(_LONGEST_PHRASE, 0, -1)
    phrases = [" ".join(words[at : at + n]) for n in lengths for at in range(len(words) - n + 1)]
    keys = [context.fields.key(phrase) for phrase in phrases if "=" not in phrase]
    own = filter(None, (*map(party.rule_named, keys), *map(context.fields.rolls.get, keys)))
    names = dict.fromkeys([*(rule.name for rule in own), *context.game.rules])
    rules = [name.partition(".")[2] for name in names]
    fits = (rule for rule in rules if reads(f"{rule} {text}"))
    # The sheet's own rule comes first, and then the game's first, which is its plainest. Only `vs`
    # calls for another: a slip in her words must be refused, and not pick a rule that takes it.
    if rules and any(map(is_attribute, phrases)):
        is_opposed = any(name_key(word) in VERSUS for word in words)
        return f"{next(fits, rules[0]) if is_opposed else rules[0]} {text}"
    # With no attribute to go by, any rule could be meant.
    if not (fitting := list(fits)):
        return None
    offered = DidYouMean(first, tuple(f"{rule} {first}" for rule in fitting))
    raise InvalidRequest("That doesn't say which roll to make.", offered)
