"""What differs between operating systems, for the process that serves."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dustup.store import Store


@contextmanager
def loading() -> Iterator[None]:
    """Modules last as long as the process, so no collection need ever look through them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def find_certificates() -> None:
    """python.org's Python for macOS has no root certificates, nor has a bundle built elsewhere."""
    import ssl

    import certifi

    paths = ssl.get_default_verify_paths()
    has_roots = paths.cafile or (paths.capath and any(Path(paths.capath).iterdir()))
    if not has_roots and sys.platform != "win32":  # Windows has a store of its own
        os.environ.setdefault(paths.openssl_cafile_env, certifi.where())


@contextmanager
def serving_lock(store: "Store") -> Iterator[bool]:
    """Gives False if another process holds it. The system frees it after a crash."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        ours = True
        try:
            held.enter_context(FileLock(store.local_path("serving"), timeout=0.2))
        except (OSError, NotImplementedError) as error:  # where nobody can take it, nobody holds it
            ours = not isinstance(error, Timeout)
        yield ours
