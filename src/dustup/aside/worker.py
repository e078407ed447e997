"""A program of its own: jobs on standard input, and their outcomes on standard output.

It ends the moment that its input does, so it cannot outlive a server that was killed.
"""

import gc
import io
import os
import pickle
import queue
import sys
import threading
import traceback
from functools import partial
from typing import Any


class _Server:
    def __init__(self) -> None:
        # Nothing that a job prints or starts may touch the pipes.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._received: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                message = pickle.load(self._requests)
                if isinstance(message, list):  # where the next job's modules are
                    sys.path[:] = message
                else:
                    self._received.put(message)
                del message
        except (EOFError, OSError, pickle.UnpicklingError):
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)

    def _send(self, callback: int | None, value: object) -> None:
        from dustup.aside.wire import send

        whole = io.BytesIO()  # so that what cannot be pickled sends nothing
        send(whole, (callback, value))
        try:
            self._replies.write(whole.getbuffer())
            self._replies.flush()
        except OSError:
            os._exit(0)

    def _call_back(self, callback: int, *arguments: Any) -> Any:
        self._send(callback, arguments)
        succeeded, value = self._received.get()
        if not succeeded:
            raise value
        return value

    def do_a_job(self) -> None:
        job, arguments, callbacks = self._received.get()
        for at in callbacks:
            arguments[at] = partial(self._call_back, at)
        try:
            self._send(None, (True, job(*arguments)))
        except Exception as error:
            error.add_note("In a worker:\n" + traceback.format_exc())
            self._send(None, (False, error))


def main() -> None:
    gc.set_threshold(50_000, 20, 100)  # a job makes many objects, and hardly a cycle
    server = _Server()
    while True:
        server.do_a_job()
        gc.collect()  # which closes the job's databases


if __name__ == "__main__":
    main()
