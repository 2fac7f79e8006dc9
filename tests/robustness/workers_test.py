"""A worker of advise that is killed, at whichever stage, never changes the advice."""
import contextlib
import os
import signal
import subprocess
import unittest
from pathlib import Path

from capped import Capped

SCENARIO = Path(__file__).resolve().parents[2] / "scenarios/skew/hot-value.yaml"


class Workers(Capped):
    def advise(self, victim):
        """Also gives how many workers were seen. They run one at a time, and the numbered one is killed."""
        # ASan looks for leaks from a child process, which would pass for the last worker.
        process = self.start("advise", SCENARIO, "--jobs", "1", "--out", f"out{victim}", cpu_s=60,
                             stdout=subprocess.DEVNULL, env={"ASAN_OPTIONS": "detect_leaks=0"})
        seen: set[str] = set()
        while process.poll() is None and len(seen) != victim:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            seen.update(children)
            if len(seen) == victim:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(children[0]), signal.SIGKILL)
        status, _, err = self.finish(process)
        return status, err, len(seen)

    def test_there_is_the_same_advice_or_none(self):
        status, err, workers = self.advise(-1)
        self.assertEqual(status, 0, err)
        whole = (self.folder / "out-1/result.json").read_text()
        stopped = 0
        for victim in [*range(1, workers, 4), workers]:
            with self.subTest(victim=victim):
                status, err, _ = self.advise(victim)
                if status == 0:  # it had ended before the signal came
                    self.assertTrue((self.folder / f"out{victim}/result.json").read_text() == whole)
                    continue
                stopped += 1
                self.assertEqual(status, 3)
                self.assertRegex(err, "a simulation crashed, so there is no answer: .*Killed")
                self.assertEqual(list(self.folder.glob(f"out{victim}/*.*")), [])
        self.assertGreater(stopped, 0)


if __name__ == "__main__":
    unittest.main()
