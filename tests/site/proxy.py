"""The hosting page's own nginx configuration, with real HTTPS on loopback."""

import re
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.programs import free_port, require
from tests.site.harness import ROOT
from tests.site.visitor import Visitor
from tests.waiting import wait_until

CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    " -out games.example.org.crt -keyout games.example.org.key"
)


def address_of(server):
    return re.search(r"listens on (\S+)", server.output)[1]


class Proxy:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.plain_port = next(each for each in iter(free_port, None) if each != self.port)
        self.url = f"https://127.0.0.1:{self.port}"

    def visitor(self):
        trust = ssl.create_default_context(cafile=self.folder / "games.example.org.crt")
        return Visitor(self.url, verify=trust)

    @contextmanager
    def before(self, *servers):
        folder = self.folder
        subprocess.run([require("openssl"), *CERTIFICATE.split()], cwd=folder, capture_output=True)
        (folder / "nginx.conf").write_text(self._configuration(servers))
        command = [require("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        checked = subprocess.run([*command, "-t", "-q"], capture_output=True, text=True)
        assert (checked.returncode, checked.stderr) == (0, "")
        with subprocess.Popen(command) as process:
            try:
                wait_until(self._is_up)
                yield
            finally:
                process.terminate()

    def _configuration(self, servers):
        page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
        documented = (
            re.search(r"```nginx\n(.*?)```", page, re.DOTALL)[1]
            .replace("server 127.0.0.1:8000;", "".join(f"server {address_of(s)};" for s in servers))
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("listen 80;", f"listen 127.0.0.1:{self.plain_port};")
            .replace("/etc/ssl", str(self.folder))
            .replace("/var/log/nginx", str(self.folder))
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        return (
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {scratch}\n{documented} }}"
        )

    def _is_up(self):
        with suppress(httpx.ConnectError), self.visitor() as visitor:
            return visitor.get("/healthz").is_success
