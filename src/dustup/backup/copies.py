"""Backing games up, and restoring them. Both replay whatever they copy."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from dustup.backup.verification import check_game
from dustup.core.system import Systems
from dustup.engine.game import Engine
from dustup.errors import BadInput
from dustup.host.loading import keep_snapshot, require_game
from dustup.host.runtime import wall_clock
from dustup.store import Store, StoreDown, transfer
from dustup.store.backups import scratch_copy, write_backup
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction


def back_up(
    systems: Systems, store: Store, path: Path, game: str | None = None
) -> list[GameRecord]:
    """Gives the games in the copy. One that could not be restored never replaces `path`."""
    if game is not None:
        require_game(store, game)
    records: list[GameRecord] = []

    def check(part: Path) -> None:
        with scratch_copy(part) as copy:
            records.extend(copy.games())
            _replay(systems, copy, records, "No backup was made. Copy each sound game with --game.")

    write_backup(store.database, path, check, game)
    return records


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
        # In the order of their ids, so that two restores cannot wait for each other's locks.
        records = sorted((r for r in copy.games() if game in (None, r.id)), key=lambda r: r.id)
        engines = _replay(
            systems, copy, records, "Nothing was restored. Choose a sound game with --game."
        )
        if Path(db).is_file() and path.samefile(db):
            raise BadInput(f"{path}: this is the database itself. Choose another --db.")
        with closing(Store(db)) as store:
            try:
                _copy_games(copy, store, engines, replace, wall_clock() if now is None else now)
            except StoreDown as error:
                raise BadInput(f"{store.database.name}: the restore failed: {error}.") from None
    return records


def _replay(
    systems: Systems, copy: Store, records: Sequence[GameRecord], advice: str
) -> dict[str, Engine]:
    engines: dict[str, Engine] = {}
    faults: list[str] = []
    for record in records:
        try:
            with copy.read(record.id) as tx:
                engines[record.id] = check_game(systems, tx, snapshot=False)
        except BadInput as error:
            faults += error.messages
    if faults:
        raise BadInput(*faults, advice)
    return engines


def _copy_games(
    copy: Store, store: Store, engines: dict[str, Engine], replace: bool, now: int
) -> None:
    refusals: list[str] = []
    with copy.database.instant() as source, store.database.write() as target:
        downtime = transfer.downtime(source, now)
        for game, engine in engines.items():
            try:
                original = Transaction(source, game, lock=False)
                tx = transfer.copy_game(original, target, overwrite=replace)
            except BadInput as error:
                refusals += error.messages
                continue
            # Nobody could play while the game lay in a file, so nobody forfeits for it.
            for since, until in downtime:
                engine.sleep(since, until)
            if steps := engine.take():
                tx.append(steps, engine.deadline(), engine.state.title.get())
            keep_snapshot(tx, engine)
        if refusals:
            raise BadInput(*refusals, "Nothing was restored.")
        transfer.copy_server_notes(source, target, now)
