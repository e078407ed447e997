import socket
import struct
import sys


def reset(port, count):
    """Connect to loopback and reset at once, as a phone does that leaves the wifi."""
    no_lingering = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(count):
        with socket.create_connection(("127.0.0.1", port), 30) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
