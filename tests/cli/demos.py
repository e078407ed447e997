"""`dustup demo` as a process."""

import re
import subprocess
from contextlib import contextmanager


@contextmanager
def demo(command, db, port=0, **options):
    """Gives the port and all that was printed, and ends with a SIGKILL."""
    command = [*command, "demo", "--port", str(port), "--db", str(db)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            printed = ""
            while "to try both games" not in printed:
                line = process.stdout.readline()
                assert line, printed
                printed += line
            yield int(re.search(r"127\.0\.0\.1:(\d+)", printed)[1]), printed
        finally:
            process.kill()
