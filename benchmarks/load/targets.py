"""The figures beside their targets, as tables."""

from rich import box
from rich.table import Table

COLUMNS = {
    "rate": "commands/s",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "bytes": "bytes/command",
    "memory_mb": "MB",
    "server_cpu": "server CPU",
    "driver_cpu": "driver CPU",
}
SIDES = {"ours": "dustup", "peer_whole": "boardgame.io", "peer_delta": "boardgame.io, deltaState"}
OVER_PEER = {"200": 15, "50": 4, "10": 1}
VARIANTS = {
    "crowded": "dustup, 2,000",
    "long": "dustup, 200, long game",
    "browser": "dustup, 200",
}
WAITS = {
    "taps": "A tap, to the other phone's update",
    "scans": "A scan, to its page",
    "announcements": "An announcement, to the last phone",
    "desk": "A pop, to the desk's update",
}
STALL_MS = 250  # a wait that a player would notice


def _load(results):
    for seats, sides in results.get("detail", {}).items():
        for side, name in SIDES.items():
            if side in sides:
                yield f"{name}, {seats}", sides[side]
    for row, name in VARIANTS.items():
        if row in results:
            yield name, results[row]


def _measures(results):
    """Each is (name, figure, "at least" or "at most", target)."""
    detail = results.get("detail", {})

    def beside_peer(seats, figure):
        return detail[seats]["ours"][figure] / detail[seats]["peer"][figure]

    if evenings := results.get("evening"):
        small, large = (each["taps"]["p99_ms"] for each in evenings.values())
        yield "Pages: the evening's p99, 400 seats over 40", large / small, "at most", 2
        short = sum(each["short_of_players"] for each in evenings.values())
        yield "  times that no player was free, which would skew that", short, "at most", 0
    for seats, least in OVER_PEER.items():
        if "peer" in detail.get(seats, {}):
            name = f"API: rate over the better peer's, {seats} seats"
            yield name, beside_peer(seats, "rate"), "at least", least
    if "peer" in detail.get("200", {}):
        yield "API: p99 over that peer's, 200 seats", beside_peer("200", "p99_ms"), "at most", 0.2
    for row, name, least in (
        ("crowded", "API: rate at 2,000 seats, over that at 200", 0.7),
        ("long", "API: rate after 100,000 commands, over a new game's", 0.7),
        ("browser", "Pages: rate over the API's", 0.5),
    ):
        if row in results:
            yield name, results[row]["rate"] / detail["200"]["ours"]["rate"], "at least", least
    if "long" in results:
        for way, name in (("opening", "after a kill"), ("replaying", "with no snapshot")):
            opened = results["long"][way]
            yield f"API: opening 100,000 commands {name}, s", opened["seconds"], "at most", 2
            worst = opened["other_game_worst_ms"]
            yield "  another game's longest wait meanwhile, ms", worst, "at most", STALL_MS
        alone = results["long"]["replaying_alone"]
        yield "API: opening with no snapshot and no other game, s", alone, "at most", 2
    for row, figure, name, most in (
        ("reconnect", "seconds", "Pages: 40 phones reconnecting, s", 1),
        ("idle", "api_mb", "API: 2,000 idle streams, MB", 200),
        ("idle", "browser_mb", "Pages: 2,000 idle streams, MB", 200),
        ("startup", "help_seconds", "dustup --help, s", 0.3),
        ("startup", "play_seconds", "dustup play, s", 0.5),
    ):
        if row in results:
            yield name, results[row][figure], "at most", most


def _evening(evenings):
    waits = Table("Pages, in the evening", "Seats", "Count", box=box.MARKDOWN)
    for heading in "p50 ms", "p99 ms", "worst ms":
        waits.add_column(heading)
    for measure, name in WAITS.items():
        for seats, figures in evenings.items():
            waits.add_row(name, seats, *(f"{each:,}" for each in figures[measure].values()))
    tally = Table("Seats", "What happened", box=box.MARKDOWN)
    for seats, figures in evenings.items():
        tally.add_row(seats, ", ".join(f"{n:,} {kind}" for kind, n in figures["tally"].items()))
    return waits, tally


def tables(results):
    load = Table("Server, seats", "Path", *COLUMNS.values(), box=box.MARKDOWN)
    for name, figures in _load(results):
        load.add_row(name, figures["path"], *(f"{figures[key]:,}" for key in COLUMNS))
    targets = Table("Measure", "Found", "Target", "Met", box=box.MARKDOWN)
    for name, found, bound, target in _measures(results):
        met = found >= target if bound == "at least" else found <= target
        targets.add_row(name, f"{round(found, 2):,}", f"{bound} {target}", "yes" if met else "NO")
    everything = *_evening(results.get("evening", {})), load, targets
    return [table for table in everything if table.row_count]
