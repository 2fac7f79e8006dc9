"""Output that cannot be written. tests/sim/cli has Ctrl-C and killed workers."""
import os
import subprocess
import unittest

from capped import PROGRAM, Capped

SCENARIO = """
tables: {T: {rows: 1M, columns: {a: int, b: int}}}
workloads: {w: {repeat: 2, sql: "SELECT a, COUNT(*) FROM T GROUP BY a"}}
targets: [{workload: w, p95: 1h}]
"""
WRITERS = [("run", "s.yaml"), ("sweep", "s.yaml", "--vary", "pool.level=100,200"), ("size", "s.yaml"),
           ("advise", "s.yaml")]
PRINTERS = [*WRITERS, ("init",), ("schema",), ("--help",), ("show", "s.yaml", "space-used", "T")]


class Output(Capped):
    def setUp(self):
        super().setUp()
        self.write("s.yaml", SCENARIO)

    def fails(self, cause, *arguments, **options):
        process = self.start(*arguments, start_new_session=True, **options)
        status, _, err = self.finish(process)
        self.assertEqual(status, 2, err)
        self.assertRegex(err, f"{cause}.*; .")
        with self.assertRaises(ProcessLookupError, msg="a process is left"):
            os.killpg(process.pid, 0)

    def files(self, folder):
        return {file.name: file.read_bytes() for file in (self.folder / folder).iterdir() if file.is_file()}

    def test_standard_output_on_a_full_disk(self):
        for command in PRINTERS:
            with self.subTest(command), open("/dev/full", "w") as full:
                self.fails("cannot write to standard output", *command, stdout=full)

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for command in PRINTERS:
            with self.subTest(command):
                self.fails("cannot write to standard output", *command, stdout=writing)

    def test_a_closed_standard_output(self):
        done = subprocess.run(["sh", "-c", '"$0" run s.yaml >&-', PROGRAM], cwd=self.folder,
                              stderr=subprocess.PIPE, encoding="utf-8")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write to standard output", done.stderr)

    def test_an_unusable_folder_is_refused_before_a_long_run(self):
        self.write("long.yaml", "duration: 1000d\nworkloads: {w: {repeat: null, rate: 1/s}}")
        self.fails("s.yaml/out.*cannot", "run", "s.yaml", "--with", "long.yaml", "--out", "s.yaml/out",
                   cpu_s=1)

    def test_a_disk_that_fills_leaves_earlier_results_whole(self):
        for command in WRITERS:
            folder = command[0]
            self.assertEqual(self.poolsim(*command, "--out", folder)[0], 0)
            earlier = self.files(folder)
            # Room for nothing; and for all but the largest file, so that some drafts are whole.
            for room in (100, max(map(len, earlier.values())) // 2):
                with self.subTest(command=command, room=room):
                    self.fails("cannot write the file: File too large", *command, "--out", folder,
                               "--seed", "2", file_bytes=room)
                    self.assertTrue(self.files(folder) == earlier)
                    self.assertEqual(list(self.folder.rglob("*.tmp")), [])

    def test_a_folder_that_cannot_be_made_or_written(self):
        (self.folder / "locked").mkdir(mode=0o555)
        folders = ["s.yaml/out"] + (["locked"] if os.geteuid() != 0 else [])  # root writes anywhere
        for command in WRITERS:
            for folder in folders:
                with self.subTest(command=command, folder=folder):
                    self.fails(f"{folder}.*cannot", *command, "--out", folder)


if __name__ == "__main__":
    unittest.main()
