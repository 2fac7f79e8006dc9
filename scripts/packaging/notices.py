#!/usr/bin/python3
"""Copies the licence notices of other people's code, as Debian states them, into a folder."""
import argparse
import re
import shutil
import subprocess
from pathlib import Path

# A file of each package whose code is compiled into the program.
COMPILED_IN = [Path("/usr/share/javascript/vega/vega-view.min.js"), Path("/usr/include/kainjow/mustache.hpp"),
               Path("/usr/include/nlohmann/json.hpp"), Path("/usr/include/date/date.h"),
               Path("/usr/include/fmt/core.h"), Path("/usr/include/boost/version.hpp")]
FULL_TEXTS = Path("/usr/share/common-licenses")
HEADING = """\
Other people's code that comes with poolsim. NAME.txt holds the notice of each Debian source package NAME, and
common-licenses/ the full texts that they refer to. The code is as Debian publishes it, and on Debian
`apt-get source NAME=VERSION` fetches its source. d3.txt is for the parts of D3 within Vega.

"""


def dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, encoding="utf-8").stdout


def package_of(file: Path) -> str:
    # /lib is a link to /usr/lib, and dpkg knows a file by only one of the two names.
    real = str(file.resolve())
    owners = dpkg_query("--search", real, real.removeprefix("/usr"))
    if not owners:
        raise SystemExit(f"{file} is from no Debian package, so its licence notice is unknown")
    return owners.partition(":")[0]


def add_notices(folder: Path, files: list[Path], how: str) -> None:
    (folder / "common-licenses").mkdir(parents=True, exist_ok=True)
    index = folder / "README"
    lines = [index.read_text() if index.exists() else HEADING]
    for file in files:
        package = package_of(file)
        origin = dpkg_query("--show", "-f", "${source:Package} ${source:Version} ", package)
        source, version = origin.split()[:2]
        notice = Path("/usr/share/doc", package, "copyright")
        shutil.copyfile(notice, folder / f"{source}.txt")
        named = re.findall(r"common-licenses/([\w.+-]*\w)", notice.read_text(errors="replace"))
        for text in FULL_TEXTS.iterdir():
            if text.name in named:
                shutil.copyfile(text, folder / "common-licenses" / text.name)
        lines.append(f"{source}={version}: {how} ({file.name})\n")
    index.write_text("".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("libraries", type=Path, nargs="+")
    given = parser.parse_args()
    add_notices(given.folder, given.libraries, "shared library")
