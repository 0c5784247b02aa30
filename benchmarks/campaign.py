"""A roll and a page of the log, in a campaign of 100 entries and in one of 100,000."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from timing import milliseconds, table, verdict

from rollwright import Campaign

SIZES = (100, 100_000)
PAGE, TRIES, MOST = 20, 60, 2
# The pages come first, while both logs end in the same entries.
WORK: dict[str, Callable[[Campaign], object]] = {
    "the last page": lambda campaign: page(campaign),
    "the first page": lambda campaign: page(campaign, before=50),
    "a page of one who is always there": lambda campaign: page(campaign, character="myra"),
    "a page of one who left early": lambda campaign: page(campaign, character="gruff"),
    "a roll": lambda campaign: campaign.roll("attribute myra dex hard"),
    "a save, applied": lambda campaign: campaign.roll("save-toxin myra intensity=20", apply=True),
}


def page(campaign: Campaign, **filters: object) -> None:
    assert len(list(campaign.log(last=PAGE, **filters))) == PAGE


def filled(path: Path, size: int) -> Campaign:
    """Most entries are copies of one real roll, added as any action's are but in one commit."""
    campaign = Campaign.create(path, "exp-classic")
    for name in ("Myra", "Gruff"):
        campaign.set_character(name, dex=14, con=12, hps=10**6)
    for _ in range(PAGE):
        campaign.roll("attribute gruff dex")
    (last,) = campaign.roll("attribute myra dex")
    keys = ("request", "title", "sides", "outcome", "success", "result", "faces", "dice", "dialect")
    roll = {key: getattr(last, key) for key in (*keys, "steps", "explanation")}
    with campaign._store.writing():
        for _ in range(size - last.id):
            with campaign._actor.acting(last.typed) as action:
                action.begin("roll", **roll)
                (last,) = campaign._actor.end(action)
    assert last.id == size
    return campaign


def medians(work: Callable[[Campaign], object], campaigns: list[Campaign]) -> list[float]:
    """They take turns, so that a slow spell of the disk hits both."""
    times: list[list[float]] = [[] for _ in campaigns]
    for _ in range(TRIES):
        for taken, campaign in zip(times, campaigns, strict=True):
            start = perf_counter()
            work(campaign)
            taken.append(perf_counter() - start)
    return list(map(median, times))


def run() -> bool:
    found = {}
    with TemporaryDirectory() as name:
        folder = Path(name)
        with filled(folder / "s", SIZES[0]) as small, filled(folder / "l", SIZES[1]) as large:
            megabytes = (folder / "l").stat().st_size / 1e6
            for what, work in WORK.items():
                small.backup(folder / what)  # Afresh, since rolls make it longer.
                with Campaign(folder / what) as copy:
                    found[what] = medians(work, [copy, large])
    rows = [(what, *map(milliseconds, ts), f"{ts[1] / ts[0]:.2f}") for what, ts in found.items()]
    title = f"Milliseconds in a campaign, with each write flushed (up to {megabytes:.0f} MB)"
    table(title, ["", *(f"{size:,} entries" for size in SIZES), "ratio"], rows)
    worst = max(large / small for small, large in found.values())
    return verdict(f"a long log costs at most {MOST} times", f"{worst:.2f} at most", worst <= MOST)
