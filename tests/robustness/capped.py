"""The built program, named by the first argument, in a fresh folder under a cap on memory and CPU time."""
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
# ASan reserves terabytes of addresses, and is several times slower.
SANITIZED = os.environ.get("POOLSIM_SANITIZE") == "1"
MEMORY = 1_500_000_000


class Capped(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def start(self, *arguments, cpu_s=10, memory=MEMORY, file_bytes=None, stdout=subprocess.PIPE, **options):
        def cap():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_s * (20 if SANITIZED else 1),) * 2)
            if not SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            if file_bytes:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

        return subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, preexec_fn=cap, stdout=stdout,
                                stderr=subprocess.PIPE, encoding="utf-8", **options)

    def finish(self, process):
        """The status, standard output and standard error. A hang uses no CPU, so the clock ends it."""
        with process:
            try:
                out, err = process.communicate(timeout=300)
            finally:
                process.kill()
        return process.returncode, out, err

    def poolsim(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))
