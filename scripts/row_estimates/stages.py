"""Cuts a query into stages, each a SELECT whose rows can be counted. No stage is chosen by its result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

JOIN = r"\b(?:(?:INNER|CROSS|LEFT|RIGHT|FULL)\s+(?:OUTER\s+)?)?JOIN\b"
CLAUSE = r"\b(?:SELECT|FROM|WHERE|GROUP BY|HAVING|ORDER BY|OPTION|UNION|INTERSECT|EXCEPT)\b"


class NotCut(Exception):
    """The statement has a form that this file does not take apart."""


@dataclass(frozen=True)
class Stage:
    kind: str  # filter, join or group
    name: str
    sql: str


def outermost(sql: str) -> str:
    """The text with what lies inside quotes and brackets blanked, at the same length."""
    depth, result = 0, []
    for character in re.sub(r"'[^']*'", lambda text: "_" * len(text[0]), sql):
        depth -= character == ")"
        result.append("_" if depth else character)
        depth += character == "("
    return "".join(result)


def pieces(sql: str, separator: str) -> list[tuple[str, str]]:
    """Each outermost separator with the text after it. The first piece has no separator."""
    mask = re.sub(r"(\bBETWEEN\b.*?)\bAND\b", r"\1___", outermost(sql))
    marks = [(0, 0)] + [found.span() for found in re.finditer(separator, mask)] + [(len(sql), 0)]
    return [(sql[start:end], sql[end:after].strip()) for (start, end), (after, _) in zip(marks, marks[1:])]


def split(sql: str, separator: str) -> list[str]:
    return [text for _, text in pieces(sql, separator) if text]


def subqueries(sql: str) -> Iterator[str]:
    for found in re.finditer(r"\(_*\)", outermost(sql)):
        inside = sql[found.start() + 1:found.end() - 1].strip()
        yield from [inside] if inside.startswith("SELECT") else subqueries(inside)


def qualifiers(sql: str) -> set[str]:
    return set(re.findall(r"\b([A-Za-z]\w*)\.\w", re.sub(r"'[^']*'|\b(FROM|JOIN) [\w.]+", "", sql)))


def select(source: str, conditions: list[str]) -> str:
    return f"SELECT 1 AS x FROM {source}" + (" WHERE " + " AND ".join(conditions) if conditions else "")


def cut_block(sql: str) -> Iterator[Stage]:
    """One SELECT: each table's filter, each prefix of its joins, each subquery, its groups, its HAVING."""
    clauses = dict(pieces(sql, CLAUSE))
    if "FROM" not in clauses or clauses.keys() & {"UNION", "INTERSECT", "EXCEPT"}:
        raise NotCut("a set operation, or a SELECT without FROM")
    joins = pieces(clauses["FROM"], JOIN)
    sources = [split(text, r"\bON\b")[0] for _, text in joins]
    aliases = [source.split()[-1] for source in sources]
    if not qualifiers(sql) <= set(aliases) and not any(subqueries(sql)):
        return  # a correlated subquery has no rows of its own
    for inner in subqueries(sql):
        yield from cut_block(inner)

    where = clauses.get("WHERE", "")
    conditions = [f"({where})"] if len(split(where, r"\bOR\b")) > 1 else split(where, r"\bAND\b")
    needs = {text: qualifiers(text) or set(aliases) for text in conditions if not any(subqueries(text))}
    for (join, _), source, alias in zip(joins, sources, aliases):
        own = [text for text in needs if needs[text] == {alias}]
        if own and not join.startswith(("LEFT", "FULL")):
            yield Stage("filter", alias, select(source, own))
    for count in range(2, len(joins) + 1):
        prefix = " ".join(f"{join} {text}" for join, text in joins[:count]).strip()
        ready = [text for text in needs if needs[text] <= set(aliases[:count])]
        yield Stage("join", "+".join(aliases[:count]), select(prefix, ready))
    applied = list(needs)
    for place, text in enumerate((text for text in conditions if text not in needs), 1):
        applied.append(text)
        yield Stage("join", f"subquery {place}", select(clauses["FROM"], applied))

    rows = select(clauses["FROM"], applied)
    if "GROUP BY" in clauses:
        groups = f"{rows} GROUP BY {clauses['GROUP BY']}"
        yield Stage("group", "groups", groups)
        if "HAVING" in clauses:
            yield Stage("group", "having", f"{groups} HAVING {clauses['HAVING']}")
    elif clauses["SELECT"].startswith("DISTINCT"):
        yield Stage("group", "distinct", rows.replace("1 AS x", clauses["SELECT"], 1))


def cut(query: str) -> Iterator[Stage]:
    """The stages of every common table expression and of the query itself. Keywords are in capitals."""
    sql = " ".join(re.sub(r"--.*", "", query).split()).rstrip(";")
    if not sql.startswith(("SELECT", "WITH")):
        raise NotCut("not a SELECT")
    (_, head), (_, body), *others = pieces(sql, r"\bSELECT\b")
    if others:
        raise NotCut("several SELECTs")
    tables = split(head.removeprefix("WITH"), ",")
    blocks = [(table.split()[0] + ": ", next(subqueries(table))) for table in tables]
    for place, (label, block) in enumerate(blocks + [("", f"SELECT {body}")]):
        earlier = f"WITH {', '.join(tables[:place])} " if place else ""
        for stage in cut_block(block):
            yield Stage(stage.kind, label + stage.name, earlier + stage.sql)
