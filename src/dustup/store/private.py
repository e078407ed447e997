"""Files that hold secrets are for their owner alone."""

import os
import sys
from pathlib import Path


def create_private(path: Path) -> None:
    """Make an empty file, unless there is one."""
    existed = path.exists()
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    if not existed:
        restrict_on_windows(path)


def restrict_on_windows(path: Path) -> None:
    """Windows ignores a file's mode, so let in only this user, administrators and the system.

    A file on another drive is left alone: it may be a copy on a stick, which must open on
    whichever laptop is at hand.
    """
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        if path.absolute().drive.lower() != Path.home().drive.lower():
            return
        security, free = ctypes.WinDLL("advapi32"), ctypes.WinDLL("kernel32").LocalFree
        this_process, token_user, access_list = wintypes.HANDLE(-4), 1, 4
        user, size = ctypes.create_string_buffer(256), wintypes.DWORD()
        name, descriptor = wintypes.LPWSTR(), wintypes.LPVOID()
        try:
            done = (
                security.GetTokenInformation(
                    this_process, token_user, user, len(user), ctypes.byref(size)
                )
                and security.ConvertSidToStringSidW(
                    wintypes.LPVOID.from_buffer(user), ctypes.byref(name)
                )
                and security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
                    f"D:P(A;;FA;;;{name.value})(A;;FA;;;BA)(A;;FA;;;SY)",
                    1,
                    ctypes.byref(descriptor),
                    None,
                )
            )
            if done:  # this fails, harmlessly, on a file system that has no permissions
                security.SetFileSecurityW(str(path), access_list, descriptor)
        finally:
            free(name)
            free(descriptor)
