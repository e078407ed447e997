"""A real SMTP server and a stand-in for Discord, both on loopback."""

import email
import email.policy
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, PASSWORD = "gm@example.org", "pass/word"


class Mailbox:
    """With `tls` it wants encryption and a login: by STARTTLS, or from the start with `ssl`."""

    def __init__(self, tls=None, ssl=False):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.options = {}
        if tls and ssl:
            self.options = {"ssl_context": tls, "auth_require_tls": False}
        elif tls:
            self.options = {"tls_context": tls, "require_starttls": True, "auth_required": True}
        self.password, self.refusals, self.asked = PASSWORD, {}, []
        self.logins = []  # whether each was encrypted
        self.got, self.raw, self.arrived, self.go = [], [], threading.Event(), threading.Event()
        self.go.set()
        self.up()

    def url(self, login=f"{USER}:{PASSWORD}@", scheme="mailtos", more=""):
        return f"{scheme}://{login}127.0.0.1:{self.port}?from=dustup@example.org{more}"

    def up(self):
        options = self.options | {"server_hostname": "localhost", "authenticator": self.log_in}
        self.smtp = Controller(self, "127.0.0.1", self.port, **options)
        self.smtp.start()

    def log_in(self, server, _session, _envelope, _mechanism, given):
        self.logins.append(bool(server.transport.get_extra_info("ssl_object")))
        return AuthResult(success=given == (USER.encode(), self.password.encode()), handled=False)

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        self.asked.append(address)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.arrived.set()
        self.go.wait(20)
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.raw.append(envelope.content)
        self.got.append((envelope.rcpt_tos, f"{message['subject']}\n{message.get_content()}"))
        return "250 OK"

    def lines(self, name):
        """The notices that reached this player."""
        return [text.splitlines()[1] for to, text in self.got if to == [f"{name}@example.org"]]


class Channel(ThreadingHTTPServer):
    def __init__(self):
        self.got, self.answers, self.asked = [], [], 0
        self.forum, self.threads, self.places = False, {"77": "An old thread"}, []
        self.arrived, self.go = threading.Event(), threading.Event()
        self.go.set()
        super().__init__(("127.0.0.1", 0), Webhook)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def answer(self, thread, body):
        self.asked += 1
        if self.answers:
            return self.answers.pop(0)
        if self.forum and not thread:
            if not 0 < len(body.get("thread_name", "")) <= 100:
                return 400, {}, {"code": 220001, "message": "Needs a thread_name or thread_id"}
            thread = str(100 + len(self.threads))
            self.threads[thread] = body["thread_name"]
        if thread and thread not in self.threads:
            return 400, {}, {"code": 10003, "message": "Unknown Channel"}
        self.got.append(body["content"])
        self.places.append(thread)
        return 200, {}, {"id": "9", "channel_id": thread or "5"}


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        channel = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        channel.arrived.set()
        channel.go.wait(20)
        query = parse_qs(urlsplit(self.path).query)
        status, headers, reply = channel.answer(query.get("thread_id", [""])[0], body)
        if status == 200 and query.get("wait") != ["true"]:
            status, reply = 204, None
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode() if reply else b"")

    def log_message(self, *_):
        pass
