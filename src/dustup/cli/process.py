"""What differs between operating systems, set right before a command runs."""

import os
import sys
from pathlib import Path


def find_certificates() -> None:
    """python.org's Python for macOS has no root certificates, nor has a bundle built elsewhere."""
    import ssl

    import certifi

    paths = ssl.get_default_verify_paths()
    has_roots = paths.cafile or (paths.capath and any(Path(paths.capath).iterdir()))
    if not has_roots and sys.platform != "win32":  # Windows has a store of its own
        os.environ.setdefault(paths.openssl_cafile_env, certifi.where())
