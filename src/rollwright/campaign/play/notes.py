"""Words in the log that go with no roll."""

from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.given import check_among
from rollwright.campaign.storage.audience import PRIVATE, PUBLIC, SECRET
from rollwright.campaign.storage.entries import NOTE
from rollwright.errors import Forbidden, InvalidRequest
from rollwright.limits import REASON_CHARACTERS, check_text
from rollwright.words import printable, text_of


def note(actor: Actor, text: str, visibility: str) -> Entries:
    check_among((PUBLIC, SECRET, PRIVATE), visibility, "visibility")
    if visibility == SECRET and not actor.is_referee:
        raise Forbidden("Only the referee keeps secret notes.")
    if visibility == PRIVATE and actor.identity.player is None:
        raise Forbidden("A private note is from a player who has a link of her own.")
    if not (said := " ".join(check_text(text_of(text), REASON_CHARACTERS, "a note").split())):
        raise InvalidRequest("The note is empty.")
    with actor.acting(NOTE, visibility) as action:
        action.begin(NOTE, title=printable(said))
        return actor.end(action)
