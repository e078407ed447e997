"""Backing games up, and restoring them. Both replay whatever they copy."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from pathlib import Path

from dustup.backup.verification import Verdict, verify
from dustup.core.system import Systems
from dustup.engine.game import Engine
from dustup.errors import BadInput
from dustup.host.loading import keep_snapshot, require_game
from dustup.host.runtime import wall_clock
from dustup.store import Store, StoreDown, transfer
from dustup.store.backups import backup_bytes, scratch_copy, write_backup
from dustup.store.large import settling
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
) -> list[GameRecord]:
    """Restore all of a backup's games, or one: wholly, or not at all."""
    with scratch_copy(path) as copy:
        if game is not None:
            require_game(copy, game)
        advice = "Nothing was restored. Choose a sound game with --game."
        # In the order of their ids, so that two restores cannot wait for each other's locks.
        verdicts = sorted(_sound(systems, copy, game, advice), key=lambda verdict: verdict.game)
        engines = {verdict.game: verdict.engine for verdict in verdicts if verdict.engine}
        if Path(db).is_file() and path.samefile(db):
            raise BadInput(f"{path}: this is the database itself. Choose another --db.")
        with closing(Store(db)) as store:
            _copy_games(copy, store, engines, replace, wall_clock() if now is None else now)
    return [verdict.record for verdict in verdicts if verdict.record]


def restore_into(
    systems: Systems,
    path: Path,
    store: Store,
    games: Collection[str],
    now: int,
    keep: Callable[[GameRecord], object],
) -> None:
    """Restore these games of a backup, all or none. One that is there goes to `keep` first."""
    with scratch_copy(path) as copy:
        engines: dict[str, Engine] = {}
        for game in sorted(games):
            require_game(copy, game)
            (verdict,) = _sound(systems, copy, game, "Nothing was restored.")
            engines |= {game: verdict.engine} if verdict.engine else {}
        settling.settle(store.database)  # a game that an earlier restore left closed is kept too
        kept = {record.id: record for record in store.games() if record.id in games}
        for record in kept.values():
            keep(record)
        _copy_games(copy, store, engines, True, now, kept)


def _sound(systems: Systems, copy: Store, game: str | None, advice: str) -> list[Verdict]:
    """What a restore demands of a copy. Raises `Unsound`."""
    verdicts = list(verify(systems, copy, game, snapshot=False))
    if faults := [fault for verdict in verdicts for fault in verdict.faults]:
        error = Unsound(*faults, advice)
        error.sound_games = [verdict.game for verdict in verdicts if not verdict.faults]
        raise error
    return verdicts


def _copy_games(
    copy: Store,
    store: Store,
    engines: dict[str, Engine],
    replace: bool,
    now: int,
    kept: dict[str, GameRecord] | None = None,
) -> None:
    """With `kept`, a game is written over only if it still stands as it does there."""

    def admit(old: Transaction, new: GameRecord) -> None:
        game = old.game
        if kept is not None and old.record != kept.get(game):  # that play is in no copy
            title = old.record.title or "this game"
            raise BadInput(f"Someone played in {title} just now. Try again when nobody is playing.")
        if old.record.key != new.key:
            raise BadInput(f"Game {game}: a different game has this id. Restore into another --db.")
        if not replace:
            raise BadInput(f"Game {game} is there already. Add --replace to write over it.")

    try:
        for game, engine in engines.items():
            with copy.lock(game) as tx:
                _wake(tx, engine, now)
        transfer.copy_games(copy.database, store.database, list(engines), now, admit)
    except StoreDown as error:
        raise BadInput(f"{store.database.name}: the restore failed: {error}.") from None


def _wake(tx: Transaction, engine: Engine, now: int) -> None:
    """Nobody could play while the game lay in a file, so nobody forfeits for it."""
    for since, until in transfer.downtime(tx.connection, now):
        engine.sleep(since, until)
    if steps := engine.take():
        tx.append(steps, engine.deadline(), engine.state.title.get())
    keep_snapshot(tx, engine)
