"""Backing games up, and restoring them. Both replay whatever they copy."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from pathlib import Path

from dustup.backup.verification import Verdict, verify
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.clocks import wall_clock
from dustup.host.loading import require_game
from dustup.store import Store, StoreDown, uptime
from dustup.store.copies import transfer
from dustup.store.copies.backups import backup_bytes, private_store, scratch_copy, write_backup
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction

_NO_BACKUP = "No backup was made. Copy each sound game with --game."


class Unsound(BadInput):
    """A copy that could not be restored whole."""

    sound_games: Sequence[str] = ()


def back_up(
    systems: Systems, store: Store, path: Path, game: str | None = None
) -> list[GameRecord]:
    """Gives the games in the copy. One that could not be restored never replaces `path`."""
    if game is not None:
        require_game(store, game)
    records: list[GameRecord] = []

    def check(copy: Store) -> None:
        records.extend(v.record for v in _sound(systems, copy, game, _NO_BACKUP) if v.record)

    write_backup(store.database, path, check, game)
    return records


def back_up_unchecked(store: Store, path: Path, game: str | None = None) -> None:
    """For a database that is known to be damaged."""
    write_backup(store.database, path, lambda _copy: None, game)


def download(systems: Systems, store: Store, game: str | None = None) -> bytes:
    def check(copy: Store) -> None:
        _sound(systems, copy, game, "No backup was made. Download each sound game by itself.")

    return backup_bytes(store.database, check, game)


def restore(
    systems: Systems,
    path: Path,
    db: str,
    *,
    game: str | None = None,
    replace: bool = False,
    now: int | None = None,
    keep: Callable[[Store, GameRecord], None] | None = None,
    new_links: bool = False,
) -> list[GameRecord]:
    """Restore all of a backup's games, or one: wholly, or not at all.

    `keep` is first given each game that will be written over.
    """
    now = wall_clock() if now is None else now
    with scratch_copy(path) as copy:
        advice = "Nothing was restored. Choose a sound game with --game."
        records = _make_ready(systems, copy, game, now, advice)
        if Path(db).is_file() and path.samefile(db):
            raise BadInput(f"{path}: this is the database itself. Choose another --db.")
        with closing(Store(db)) as store:
            keys, kept = {record.id: record.key for record in records}, None
            if replace and keep:
                for present in (kept := store.games()):
                    if keys.get(present.id) == present.key:
                        keep(store, present)
            _copy_games(
                copy, store, list(keys), now, replace=replace, kept=kept, new_links=new_links
            )
    return records


def comes_back_paused(systems: Systems, record: GameRecord) -> bool:
    """Whether a backup's game has clocks running that downtime would not stop."""
    return record.deadline is not None and not systems[record.system].downtime_pauses


def unpack(systems: Systems, path: Path, games: Collection[str], now: int, into: Path) -> None:
    """The long half of a restore: check these games of a backup, and leave them ready `into`."""
    with scratch_copy(path, into) as copy:
        for game in games:
            _make_ready(systems, copy, game, now, "Nothing was restored.")


def restore_unpacked(
    unpacked: Path,
    store: Store,
    games: Collection[str],
    now: int,
    kept: Sequence[GameRecord],
    new_links: bool = False,
) -> None:
    """A game is written over only if it still stands as it did when it was `kept`."""
    with private_store(unpacked) as copy:
        _copy_games(copy, store, list(games), now, replace=True, kept=kept, new_links=new_links)


def _make_ready(
    systems: Systems, copy: Store, game: str | None, now: int, advice: str
) -> list[GameRecord]:
    """Nobody could play while a game lay in a file, so that time counts as downtime."""
    if game is not None:
        require_game(copy, game)
    verdicts = _sound(systems, copy, game, advice)
    for verdict in verdicts:
        assert verdict.engine
        with copy.lock(verdict.game) as tx:
            paused = comes_back_paused(systems, tx.record)
            served = max((until for _, until in uptime.spans(tx.connection)), default=0)
            for since, until in transfer.downtime(tx.connection, now):
                if since < served or not paused:  # the pause covers the last
                    verdict.engine.sleep(since, until)
            if paused:
                verdict.engine.pause_as_restored(min(served, now), now)
            tx.append(verdict.engine)
    return sorted((each.record for each in verdicts if each.record), key=lambda each: each.id)


def _sound(systems: Systems, copy: Store, game: str | None, advice: str) -> list[Verdict]:
    """What a restore demands of a copy. Raises `Unsound`."""
    verdicts = list(verify(systems, copy, game))
    if faults := [fault for verdict in verdicts for fault in verdict.faults]:
        error = Unsound(*faults, advice)
        error.sound_games = [verdict.game for verdict in verdicts if not verdict.faults]
        raise error
    return verdicts


def _copy_games(
    copy: Store,
    store: Store,
    games: Sequence[str],
    now: int,
    *,
    replace: bool,
    kept: Sequence[GameRecord] | None = None,
    new_links: bool = False,
) -> None:
    def admit(old: Transaction, new: GameRecord) -> None:
        game = old.game
        if kept is not None and old.record not in kept:  # that play is in no copy
            title = old.record.title or "this game"
            raise BadInput(f"Someone played in {title} just now. Try again when nobody is playing.")
        if old.record.key != new.key:
            raise BadInput(f"Game {game}: a different game has this id. Restore into another --db.")
        if not replace:
            raise BadInput(f"Game {game} is there already. Add --replace to write over it.")

    try:
        transfer.copy_games(copy.database, store.database, games, now, admit, new_links=new_links)
    except StoreDown as error:
        raise BadInput(f"{store.database.name}: the restore failed: {error}.") from None
