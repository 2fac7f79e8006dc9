"""Reads a scenario's tables and queries from its files, without asking poolsim."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

from stages import split

Map = dict[str, Any]


def read_yaml(path: Path) -> Map:
    """Scalars stay text, since YAML 1.1 would read the country NO as false."""
    return merged({}, yaml.load(path.read_text(), yaml.BaseLoader))


def merged(lower: Map, upper: Map) -> Map:
    result = merged(lower, upper["<<"]) if "<<" in upper else dict(lower)
    for key, value in upper.items():
        if key != "<<":
            result[key] = merged(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def number(text: str) -> float:
    """A count such as 50k, or a share such as 5% or 1/92."""
    if "/" in text:
        above, below = text.split("/")
        return float(above) / float(below)
    scale = {"k": 1e3, "M": 1e6, "B": 1e9, "%": 0.01}.get(text[-1])
    return float(text[:-1]) * scale if scale else float(text)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def sql_files(folder: Path, pattern: str) -> list[Path]:
    path = folder / pattern
    return sorted(path.rglob("*.sql") if path.is_dir() else folder.glob(pattern))


def declared_tables(ddl: str) -> Map:
    tables: Map = {}
    for name, body in re.findall(r"CREATE TABLE (\S+) \((.*?)\)\s*WITH", ddl, re.S):
        columns = tables.setdefault(name, {"columns": {}})["columns"]
        for line in split(body, ","):
            column, kind = line.split(maxsplit=1)
            columns[column] = {"type": kind} | ({"unique": "true"} if "PRIMARY KEY" in kind else {})
    return tables


def read_scenario(path: Path) -> Map:
    own = read_yaml(path)
    lower: Map = {}
    for pattern in listed(own.get("sql", [])):
        for file in sql_files(path.parent, pattern):
            lower = merged(lower, {"tables": declared_tables(file.read_text())})
    for include in listed(own.get("include", [])):
        lower = merged(lower, read_scenario(path.parent / include))
    return merged(lower, own)


def statements(name: str, entry: Map, folder: Path) -> Iterator[tuple[str, str]]:
    """The name and SQL of everything in a workload or an entry. Loads and slides have no SQL."""
    if "sql" in entry:
        yield name, entry["sql"]
    for pattern in listed(entry.get("file", [])):
        for file in sql_files(folder, pattern):
            yield file.stem, file.read_text()
    for part in entry.get("mix", []) + entry.get("steps", []) + entry.get("parallel", []):
        yield from statements(part.get("name", name), part, folder)
