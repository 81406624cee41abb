"""A PostgreSQL server of the tests' own, on the loopback address."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

PASSWORD = "s3cr@t/;x"
IN_URL = "s3cr%40t%2F;x"


class Server:
    def __init__(self, folder):
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.plain_url = f"postgresql://ann@127.0.0.1:{self.port}/postgres"
        self.url = self.plain_url.replace("ann@", f"ann:{IN_URL}@")

    def control(self, program, *arguments):
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if user:
            shutil.chown(self.folder, user)
        subprocess.run(
            [self.programs / program, "-D", "data", *arguments],
            cwd=self.folder,
            user=user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def sql(self, script):
        return subprocess.run(
            [self.programs / "psql", "-XqAt", "-vON_ERROR_STOP=1", self.url],
            input=script,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout.strip()


@contextlib.contextmanager
def running():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        (server.folder / "password").write_text(PASSWORD)
        (server.folder / "password").chmod(0o644)
        server.control(
            "initdb",
            "-NU",
            "ann",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--locale=C",
        )
        settings = (
            f"-h 127.0.0.1 -p {server.port} -k '' -F -c TimeZone=Europe/Rome -c DateStyle=German"
        )
        server.control("pg_ctl", "-w", "-l", "data/log.txt", "-o", settings, "start")
        try:
            yield server
        finally:
            server.control("pg_ctl", "-m", "immediate", "stop")
