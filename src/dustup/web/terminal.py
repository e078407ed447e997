"""Keeps the server's terminal window from stalling play, or from ending it without a last copy."""

import contextlib
import io
import logging
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from logging.handlers import QueueHandler, QueueListener
from typing import TextIO, cast

_BACKLOG = 1_000  # lines that wait for a stalled terminal; later ones are dropped
_PATIENCE = 1  # seconds that those lines get as the server stops
_WINDOWS_CLOSE = 2  # CTRL_CLOSE_EVENT


class _Listener(QueueListener):
    """It holds no lock of a handler's or of `sys.stderr`'s, since Python takes those to exit."""

    def handle(self, record: logging.LogRecord) -> None:
        for handler in cast("tuple[logging.StreamHandler[TextIO], ...]", self.handlers):
            with contextlib.suppress(OSError, ValueError), _reopened(handler.stream) as stream:
                stream.write(handler.format(record) + handler.terminator)


def _reopened(stream: TextIO) -> contextlib.AbstractContextManager[TextIO]:
    try:
        number = stream.fileno()
    except io.UnsupportedOperation:
        return contextlib.nullcontext(stream)
    return open(number, "w", encoding=stream.encoding, errors="backslashreplace", closefd=False)


@contextlib.contextmanager
def logging_in_background() -> Iterator[None]:
    """A write to the Windows console waits for as long as text in it is selected."""
    root = logging.getLogger()
    direct = [each for each in root.handlers if type(each) is logging.StreamHandler]
    records = queue.SimpleQueue[logging.LogRecord]()
    handler, listener = QueueHandler(records), _Listener(records, *direct)
    handler.addFilter(lambda _record: records.qsize() < _BACKLOG)
    listener.start()
    root.handlers = [each for each in root.handlers if each not in direct] + [handler]
    try:
        yield
    finally:
        # The listener's `stop` has no timeout, and would wait for as long as the terminal does.
        stopping = threading.Thread(target=listener.stop, daemon=True)
        stopping.start()
        stopping.join(_PATIENCE)
        after = [logging.NullHandler()] if stopping.is_alive() else direct
        root.handlers = [*(each for each in root.handlers if each is not handler), *after]


@contextlib.contextmanager
def on_window_closed(stop: Callable[[], None]) -> Iterator[None]:
    """Closing the window calls `stop`, and the process lives until this block ends."""
    if sys.platform == "win32":
        import ctypes

        ended = threading.Event()

        def closing(event: int) -> bool:
            if event == _WINDOWS_CLOSE:
                stop()
                ended.wait()  # Windows ends the process when this returns, or after five seconds
            return event == _WINDOWS_CLOSE

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(closing)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ended.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    elif signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # and not ignored, as by nohup
        signal.signal(signal.SIGHUP, lambda *_: stop())
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
    else:
        yield
