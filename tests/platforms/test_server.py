"""The server under what Windows and macOS do to it, as far as Linux can stand in for them."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from dustup.jobs.pool import Jobs, in_thread
from dustup.jobs.scratch import remove_if_abandoned
from dustup.store import Store
from dustup.web import server as web_server
from dustup.web.http import addresses
from tests.games.edge.pages.island import ISLAND
from tests.platforms.connections import reset
from tests.support.serving import Running

ROOT = Path(__file__).parents[2]


@pytest.fixture
def windows_server(monkeypatch, request):
    monkeypatch.setattr(web_server, "ACCEPT_IN_THREAD", True)
    return request.getfixturevalue("server")


def test_dropped_connections_leave_the_server_accepting(windows_server, monkeypatch, caplog):
    """Linux reports a reset at the first read. Windows reports it from accept."""
    failures = [ConnectionResetError(), OSError(22, "The network name is no longer available")] * 2
    accept = socket.socket.accept

    def accept_as_windows(listener):
        if failures:
            accept(listener)[0].close()
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", accept_as_windows)
    reset(windows_server.port, 30)
    assert windows_server.http.get("/healthz").status_code == 200
    assert not failures and not caplog.records


def test_more_than_512_connections_are_served(windows_server):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with ExitStack() as stack:
        at = "127.0.0.1", windows_server.port
        phones = [stack.enter_context(socket.create_connection(at, 30)) for _ in range(600)]
        for phone in phones:
            phone.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: venue\r\n\r\n")
        assert {phone.recv(12) for phone in phones} == {b"HTTP/1.1 200"}


@pytest.mark.parametrize("in_thread", [False, True])
def test_a_stopped_server_gives_its_port_back(tmp_path, monkeypatch, in_thread):
    monkeypatch.setattr(web_server, "ACCEPT_IN_THREAD", in_thread)
    running = Running(tmp_path / "games.db")
    assert running.http.get("/healthz").status_code == 200
    running.stop()
    web_server.listen("127.0.0.1", running.port).close()


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "bridge100",
        "utun3",
    ],
)
@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0", "wlp2s0"])
def test_the_wifi_comes_before_a_virtual_adapter(monkeypatch, virtual, real):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in [(virtual, "192.168.56.1"), (real, "10.0.0.7")]
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.lan_addresses() == ["10.0.0.7", "192.168.56.1"]


def test_a_file_that_a_killed_servers_worker_had_open_is_removed_by_the_next(tmp_path, monkeypatch):
    """Windows cannot remove a file that is open."""
    root, unlink = tmp_path / "dustup-jobs-killed", os.unlink
    root.mkdir()
    for name in "lock", "kit.pdf":
        (root / name).touch()

    def unlink_as_windows(path, **where):
        if Path(path).name == "kit.pdf":
            raise PermissionError
        unlink(path, **where)

    async def next_server():
        jobs = Jobs(in_thread)
        await jobs.start(int)
        await jobs.close()

    with monkeypatch.context() as windows:
        windows.setattr(os, "unlink", unlink_as_windows)
        assert remove_if_abandoned(root) and (root / "kit.pdf").exists()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    asyncio.run(next_server())
    assert not root.exists()


@contextmanager
def serving(*words, before=(), **how):
    command = [*before, sys.executable, "-m", "dustup", "serve", "--port", "0", *map(str, words)]
    command += [] if "--backups" in words else ["--no-backups"]
    how |= {"stdout": subprocess.PIPE, "text": True, "cwd": ROOT, "start_new_session": True}
    with subprocess.Popen(command, **how) as process:
        try:
            url = process.stdout.readline().split()[3]
            with httpx.Client(base_url=url, trust_env=False, verify=False, timeout=20) as http:
                assert http.get("/healthz").status_code == 200
                yield process, http
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def test_a_terminal_that_takes_no_output_does_not_stall_play(tmp_path):
    """A full pipe blocks a write, as the Windows console does while text in it is selected."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(writing, b"\n")
    os.set_blocking(writing, True)
    with serving("--db", tmp_path / "games.db", stderr=writing) as (_, http):
        os.close(writing)
        with socket.create_connection(("127.0.0.1", http.base_url.port), 20) as garbled:
            garbled.sendall(b"not HTTP\r\n\r\n")  # which is logged
            assert garbled.recv(12) == b"HTTP/1.1 400"
        assert http.get("/healthz").status_code == 200
        with os.fdopen(reading) as terminal:
            assert "Invalid HTTP" in next(line for line in terminal if line.strip())


AS_RUN_ON_WINDOWS = "import sys, tools.ready; sys.exit(tools.ready.wait_for(*sys.argv[1:]))"


@pytest.mark.parametrize(
    ("before", "ending"),
    [((sys.executable, "-c", AS_RUN_ON_WINDOWS), "SIGINT"), ((), "SIGHUP")],
    ids=["Ctrl-C under run", "the window is closed"],
)
def test_the_server_stops_quietly_after_its_last_copy(server, tmp_path, before, ending):
    game, stick = server.new(ISLAND), tmp_path / "stick"
    stick.mkdir()
    words = "--db", tmp_path / "games.db", "--backups", stick
    hang_up = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    with serving(*words, before=before, stderr=subprocess.PIPE) as (process, _):
        signal.signal(signal.SIGHUP, hang_up)
        while not any(stick.glob("dustup-*.db")):
            time.sleep(0.05)
        game.do("Ada", "attack", victim=game.tag("Bo"))
        os.killpg(process.pid, getattr(signal, ending))
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    copy = Store(str(max(stick.glob("dustup-*.db"))))
    assert copy.games() == server.store.games()
    copy.close()
