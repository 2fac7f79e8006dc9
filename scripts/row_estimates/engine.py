"""A PostgreSQL server of our own: a temporary folder, a Unix socket inside it, and no TCP."""

import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SETTINGS = {"listen_addresses": "", "fsync": "off", "autovacuum": "off", "jit": "off", "work_mem": "256MB",
            "shared_buffers": "256MB", "max_parallel_workers": "0", "default_statistics_target": "20",
            "statement_timeout": "120s"}

# The T-SQL functions that the queries call.
FUNCTIONS = """
CREATE FUNCTION year(d timestamp) RETURNS int IMMUTABLE RETURN date_part('year', d);
CREATE FUNCTION month(d timestamp) RETURNS int IMMUTABLE RETURN date_part('month', d);
CREATE FUNCTION eomonth(d timestamp) RETURNS date IMMUTABLE
  RETURN date_trunc('month', d) + interval '1 month -1 day';
CREATE FUNCTION dateadd(unit text, n int, d timestamp) RETURNS timestamp IMMUTABLE
  RETURN d + (n || ' ' || unit)::interval;
"""


def translated(sql: str, now: str) -> str:
    sql = re.sub(r"\bDATEADD\((\w+)", r"DATEADD('\1'", sql)
    return sql.replace("COUNT_BIG(", "COUNT(").replace("GETDATE()", f"timestamp '{now}'")


def programs() -> Path:
    """Debian keeps the server's programs off the PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: -float(path.parent.name))
    initdb = shutil.which("initdb", path=os.pathsep.join([*map(str, versions), *os.get_exec_path()]))
    if initdb is None:
        raise RuntimeError("PostgreSQL's initdb is not installed")
    return Path(initdb).resolve().parent


class Engine:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        # No PG* variable may point the client at another server.
        self.environment = {"PATH": os.defpath, "LC_ALL": "C", "PGHOST": folder, "PGUSER": "poolsim"}

    def run(self, script: str, database: str = "postgres") -> str:
        done = subprocess.run([programs() / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", database], input=script,
                              env=self.environment, capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(f"PostgreSQL: {done.stderr.strip()}")
        return done.stdout

    def create(self, database: str) -> None:
        self.run(f"CREATE DATABASE {database}")
        self.run(FUNCTIONS, database)

    def load(self, database: str, table: str, types: dict[str, str], columns: list[list[str]]) -> None:
        schema = table.rpartition(".")[0] or "public"
        declared = ", ".join(f"{name} {kind}" for name, kind in types.items())
        rows = "\n".join(map("\t".join, zip(*columns, strict=True)))
        self.run(f"CREATE SCHEMA IF NOT EXISTS {schema}; CREATE UNLOGGED TABLE {table} ({declared});\n"
                 f"COPY {table} FROM STDIN;\n{rows}\n\\.\nANALYZE {table};", database)

    def count(self, database: str, queries: list[str], now: str) -> list[int]:
        script = "".join(f"SELECT COUNT(*) FROM ({translated(sql, now)}) AS stage;\n" for sql in queries)
        return [int(line) for line in self.run(script, database).split()]


@contextmanager
def running_engine() -> Iterator[Engine]:
    # Under /tmp whatever TMPDIR is: a socket's path is short, and the server's user must reach it.
    with tempfile.TemporaryDirectory(prefix="poolsim-estimates-", dir="/tmp") as folder:
        engine = Engine(folder)
        how: dict[str, Any] = {"cwd": folder, "env": engine.environment, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # the server refuses to run as root
            user = pwd.getpwnam("nobody")
            os.chown(folder, user.pw_uid, user.pw_gid)
            how |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        subprocess.run([programs() / "initdb", "--no-sync", "--auth=trust", "--username=poolsim", "data"],
                       check=True, **how)
        log = Path(folder, "log")
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        with log.open("w") as errors:
            server = subprocess.Popen([programs() / "postgres", "-D", "data", "-k", folder, *settings],
                                      stderr=errors, **how)
        try:
            deadline = time.monotonic() + 60
            while subprocess.run([programs() / "pg_isready", "-q"], env=engine.environment).returncode != 0:
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"PostgreSQL did not start: {log.read_text()}")
                time.sleep(0.1)
            yield engine
        finally:
            server.send_signal(signal.SIGQUIT)  # at once: the data is of no further use
            server.wait()
