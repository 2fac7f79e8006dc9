"""The build refuses dependencies that go against the order of the folders. Each case is a tiny project."""
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(tiny NONE)
include("{ROOT}/scripts/layers/layers.cmake")
function(folder path)
  get_filename_component(name ${{path}} NAME)
  add_custom_target(${{name}} ALL)
  poolsim_layer(${{path}} ${{ARGN}})
endfunction()
"""
FOLDERS = ["models/core", "models/pool core fmt::fmt", "sim/report core", "sim/runtime pool"]


def build(file, line, folders=FOLDERS):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "CMakeLists.txt").write_text(PROJECT + "".join(f"folder({each})\n" for each in folders))
        for each in folders:
            (root / each.split()[0]).mkdir(parents=True)
        (root / file).write_text(line + "\n")
        done = subprocess.run("cmake -B build -G Ninja && cmake --build build", shell=True, cwd=root,
                              capture_output=True, encoding="utf-8")
    return done.returncode, " ".join((done.stdout + done.stderr).split())


class Layers(unittest.TestCase):
    def test_what_is_used_may_be_included(self):
        lines = ['#include "models/pool/a.hpp"', '#include "models/core/a.hpp"',
                 '#include "sim/runtime/b.hpp"', "#include <simgrid/s4u.hpp>", "#include <fstream>",
                 '// #include "sim/report/a.hpp"']
        status, printed = build("sim/runtime/a.cpp", "\n".join(lines))
        self.assertEqual(status, 0, printed)

    def test_anything_else_fails_the_build(self):
        for file, line, cause in [
                ("models/core/a.hpp", '#include "models/pool/a.hpp"', "does not use models/pool"),
                ("sim/report/a.cpp", "  # include <models/pool/a.hpp>", "does not use models/pool"),
                ("sim/report/a.cpp", '#include "tests/support/a.hpp"', "does not use tests/support"),
                ("sim/report/a.cpp", '#include "../runtime/a.hpp"', "relative path"),
                ("sim/report/a.cpp", "#include <simgrid/s4u.hpp>", "only sim/runtime"),
                ("models/pool/a.cpp", "#include <yaml-cpp/yaml.h>", "no YAML"),
                ("models/pool/a.cpp", "#include <fstream>", "I/O"),
                ("models/pool/a.cpp", "auto t = std::chrono::steady_clock::now();", "calls _clock::now")]:
            with self.subTest(line):
                status, printed = build(file, line)
                self.assertNotEqual(status, 0)
                self.assertRegex(printed, f"{file}: .*{cause}")

    def test_a_cycle_cannot_be_declared(self):
        status, printed = build("models/core/a.hpp", "", ["models/core pool", "models/pool core"])
        self.assertNotEqual(status, 0)
        self.assertIn("models/core uses pool, which is not above it", printed)


if __name__ == "__main__":
    unittest.main(argv=[__file__])  # it has no use for the program that ctest names
