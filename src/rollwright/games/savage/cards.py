"""Action Cards."""

from typing import Annotated, NamedTuple

from rollwright.rules import Deck, Dice, FromSheet, IllegalRequest, People, Within, rule

GAME = "savage"

_RANKS = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
_SUITS = ["clubs", "diamonds", "hearts", "spades"]
_RISING = [*(f"{rank}+{suit}" for rank in _RANKS for suit in _SUITS), "black+joker", "red+joker"]


class Deal(NamedTuple):
    outcome: int
    scores: tuple[int, ...]
    labels: tuple[str, ...]


@rule(
    example="hands=1,1",
    rulings=[
        "The deck is shuffled for every round, and not only after a Joker. The red Joker goes "
        "before the black.",
        "A latecomer draws from all the cards that nobody has kept.",
    ],
)
def action_cards(
    dice: Dice,
    hands: Annotated[
        People,
        Within(1, 3),
        FromSheet(value=lambda she: she.get("action-cards", 1)),
        "how many cards each is dealt, of which she keeps the best",
    ],
    taken: Annotated[tuple[str, ...], "the cards that others hold, such as `Ace of spades`"] = (),
) -> Deal:
    """Deal a round's Action Cards from one deck. The outcome is how many Jokers are kept.

    Jokers go first, and then aces down to twos. Spades beat hearts, then diamonds, then clubs.
    The `scores` run from 1 for the two of clubs to 54.
    """
    held = {label.strip().capitalize() for label in taken}
    if strange := held - set(map(_label, _RISING)):
        raise IllegalRequest(f"The deck has no `{min(strange)}`. Type the like of `2 of clubs`.")
    if (wanted := len(held) + sum(one.score for one in hands)) > len(_RISING):
        raise IllegalRequest(f"The deck has 54 cards, and that is {wanted}. Deal to groups.")
    dice.title("Action Cards")
    deck, scores = Deck("action cards", [c for c in _RISING if _label(c) not in held]), []
    for one in hands:
        hand = dice.draw(deck, one.score, str(one))
        deck = hand.rest
        scores.append(1 + max(map(_RISING.index, hand.faces)))
    labels = tuple(_label(_RISING[score - 1]) for score in scores)
    jokers = [str(one) for one, score in zip(hands, scores, strict=True) if score > 52]
    for name in jokers:
        dice.say("{} has a Joker: +2 to trait and damage rolls this round.", name)
    first = hands[scores.index(max(scores))]
    if any(_label(card) in held for card in _RISING[max(scores) :]):
        dice.conclude("A card that is held goes before {}", first)
    else:
        dice.conclude("{} goes first", first)
    return Deal(len(jokers), tuple(scores), labels)


def _label(card: str) -> str:
    return card.replace("+", " " if "joker" in card else " of ").capitalize()
