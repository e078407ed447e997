"""The proxies' configurations in deploy/, run on loopback with certificates of their own."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
import httpx
import pytest
import yaml

from dustup.cli import main
from dustup.web.http.limits import SILENCE
from dustup.web.server import KEEP_ALIVE
from tests.games.edge.pages.island import ISLAND, first_draw
from tests.support.postgres import free_port
from tests.support.stored import eventually

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def program(name):
    folders = os.environ["PATH"], "/usr/sbin", *map(str, ROOT.glob(".tools/debian/usr/*bin"))
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} is not installed: ./run-tests installs it")


def shipped(name, lowered):
    """With the limit that this directive sets lowered to 3, which a test can reach."""
    text = (DEPLOY / name).read_text()
    return re.sub(rf"{lowered} \d+", f"{lowered} 3", text) if lowered else text


def caddy(folder, upstream, plain, secure, lowered=None):
    """Only global options are added. They keep Caddy on loopback, and off the system's trust."""
    options = (
        f"local_certs\nskip_install_trust\nhttp_port {plain}\nhttps_port {secure}\n"
        f"storage file_system {folder / 'storage'}\n"
    )
    text = shipped("Caddyfile", lowered).replace("{\n", "{\n" + options, 1)
    (folder / "Caddyfile").write_text(text)
    adapted = subprocess.run(
        [program("caddy"), "adapt", "--config", folder / "Caddyfile"],
        env={"DUSTUP_HOST": "localhost", "DUSTUP_UPSTREAM": f"127.0.0.1:{upstream}"},
        capture_output=True,
        check=True,
    )
    config = json.loads(adapted.stdout)
    (site,) = config["apps"]["http"]["servers"].values()
    site["listen"] = [f"127.0.0.1:{secure}"]
    (folder / "caddy.json").write_text(json.dumps(config))
    command = [program("caddy"), "run", "--config", folder / "caddy.json"]
    return command, folder / "storage/pki/authorities/local/root.crt"


def nginx(folder, upstream, plain, secure, lowered=None):
    certificate, key = folder / "site.pem", folder / "site.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = "-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    site = shipped("nginx.conf", lowered)
    for theirs, ours in {
        "/etc/ssl/games.example.org.pem": certificate,
        "/etc/ssl/private/games.example.org.key": key,
        "games.example.org": "localhost",
        ":8040": f":{upstream}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen 80": f"listen 127.0.0.1:{plain}",
    }.items():
        site = site.replace(theirs, str(ours))
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log info;\n"
        f"events {{}} http {{ access_log {folder}/access.log; {scratch}\n{site} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"], certificate


@contextmanager
def proxying(command, authority, folder, port):
    with (folder / "output.log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env={"HOME": str(folder)})
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as plain:
                trust = ssl.create_default_context(cafile=authority)
                trust.wrap_socket(plain, server_hostname="localhost").close()
                break
            time.sleep(0.1)
        assert process.poll() is None, (folder / "output.log").read_text()
        url = f"https://localhost:{port}"
        with httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=30) as client:
            yield client
    finally:
        process.terminate()
        process.wait(30)


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_a_game_is_played_over_https_and_no_log_gets_a_token(server, tmp_path, proxy):
    game, folder = server.new(ISLAND), tmp_path / "proxy"
    folder.mkdir()
    ada, plain, secure = game.seat("Ada"), free_port(), free_port()
    link, home = f"/join/{ada.token}", f"/s/{ada.id}/"
    with proxying(*proxy(folder, server.port, plain, secure), folder, secure) as phone:
        sent_on = phone.get(f"http://localhost:{plain}{link}")
        assert sent_on.headers["location"].startswith("https://localhost")
        joined = phone.post(link)
        assert "Secure" in joined.headers["set-cookie"] and joined.headers["location"] == home
        attack = {"do": "attack", "victim": game.tag("Bo")}
        commands = f"/api/games/{game.id}/commands"
        assert phone.post(commands, json=attack, headers=game.headers("Ada")).status_code == 200
        assert "Waiting for Bo" in first_draw(phone, home)

        server.server.stop()
        while phone.get("/healthz").status_code != 502:
            time.sleep(0.05)
        secrets = game.headers("Ada") | {"Referer": f"https://localhost{link}"}
        for path in link, home:
            assert phone.get(path, headers=secrets).status_code == 502
    logs = "".join(path.read_text() for path in folder.glob("*.log"))
    assert logs and ada.token not in logs
    assert proxy is nginx or "connection refused" in logs


@pytest.mark.parametrize(
    ("proxy", "limit"),
    [
        (caddy, "unhealthy_request_count"),
        (nginx, "limit_conn dustup_site"),
        (nginx, "limit_conn dustup_address"),
    ],
)
def test_a_request_past_the_limit_is_refused_until_a_page_is_closed(server, tmp_path, proxy, limit):
    game, secure = server.new(ISLAND), free_port()
    started = proxy(tmp_path, server.port, free_port(), secure, limit)
    with proxying(*started, tmp_path, secure) as phone, ExitStack() as stack:
        path, headers = f"/api/games/{game.id}/stream", game.headers("Ada")
        pages = [stack.enter_context(phone.stream("GET", path, headers=headers)) for _ in range(3)]
        assert [page.status_code for page in pages] == [200] * 3
        assert phone.get("/healthz").status_code == 503
        pages[0].close()
        eventually(lambda: phone.get("/healthz").status_code == 200, 10)


def test_caddy_drops_an_idle_connection_before_dustup_does(tmp_path):
    caddy(tmp_path, 8040, 80, 443)
    config = (tmp_path / "caddy.json").read_text()
    nanoseconds = int(re.search(r'"keep_alive": {"idle_timeout": (\d+)', config)[1])
    assert 0 < nanoseconds / 1e9 < min(KEEP_ALIVE, SILENCE)


def test_the_container_is_given_flags_that_exist_and_keeps_its_files_in_volumes():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    ours, dockerfile = services["dustup"], (ROOT / "Dockerfile").read_text()
    mounted = {Path(volume.partition(":")[2]) for volume in ours["volumes"]}
    for name, *words in ours["command"], json.loads(re.search("^CMD (.*)", dockerfile, re.M)[1]):
        given = main.get_command(click.Context(main), name).make_context(name, words).params
        assert given["backups"] in mounted
        assert f"dustup:{given['port'] or 8040}" in (DEPLOY / "Caddyfile").read_text()
    assert Path(re.search(r"DUSTUP_DB=(\S+)", dockerfile)[1]).parent in mounted
    assert "ports" not in ours  # it believes whatever X-Forwarded-For says
    sent = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    copied = [
        name for line in re.findall(r"^COPY (.*) \S+$", dockerfile, re.M) for name in line.split()
    ]
    assert sorted(copied) == sorted(sent) and all((ROOT / name).exists() for name in copied)
