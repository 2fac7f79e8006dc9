"""Draws rows at random from a scenario's description. Nothing here comes from poolsim's model."""

import re
from bisect import bisect
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate, groupby
from random import Random

from description import Map, number

NULL = r"\N"  # as COPY spells it
ENGINE_TYPES = {"char": "text", "^decimal": "numeric", r"^date\b": "date", "int|^bit": "int"}


def engine_type(column: Map) -> str:
    kind = column["type"].lower()
    for pattern, name in ENGINE_TYPES.items():
        if re.search(pattern, kind):
            return name
    raise ValueError(f"the generator does not know the type {kind}")


def spaced(low: int, high: int, count: int | None) -> Sequence[int]:
    if count is None or count > high - low:
        return range(low, high + 1)
    return [low + round(step * (high - low) / max(1, count - 1)) for step in range(count)]


def days(column: Map, count: int | None) -> list[str]:
    first, last = (date.fromisoformat(column[end]) for end in ("from", "to"))
    dates = [first + timedelta(day) for day in spaced(0, (last - first).days, count)]
    form = "%Y-%m-%d" if engine_type(column) == "date" else "%Y%m%d"
    return [day.strftime(form) for day in dates if column.get("grain") != "month" or day.day == 1]


def numbers(column: Map, count: int | None) -> list[str]:
    scale = re.search(r",\s*(\d+)\)", column["type"])
    digits = int(scale[1]) if scale else 0
    is_bit = column["type"].startswith("bit")
    low = round(float(column.get("from", 0 if is_bit else 1)) * 10**digits)
    high = low + (count or (2 if is_bit else 700)) - 1  # any count serves where none is described
    if "to" in column:
        high = round(float(column["to"]) * 10**digits)
    return [f"{tick / 10**digits:.{digits}f}" for tick in spaced(low, high, count)]


class Generator:
    """Makes each column when it is first asked for, from a random stream of its own."""

    def __init__(self, tables: Map, suite: Map, queries: str, seed: int) -> None:
        self.tables, self.suite, self.queries, self.seed = tables, suite, queries, seed
        self.made: dict[tuple[str, str], list[str]] = {}
        self.domains: dict[tuple[str, str], list[str]] = {}

    def rows(self, table: str) -> int:
        return round(number(self.tables[table]["rows"]))

    def column(self, table: str, name: str) -> list[str]:
        if (table, name) not in self.made:
            self.made[table, name] = self.make(table, name)
        return self.made[table, name]

    def make(self, table: str, name: str) -> list[str]:
        copy = self.suite.get("copies", {}).get(table, {})
        if name in copy.get("columns", {}):
            source = self.column(copy["from"], copy["columns"][name])
            same_rows = Random(f"{self.seed} {table}")
            if "once" in copy:
                return same_rows.sample(source, self.rows(table))
            return same_rows.choices(source, k=self.rows(table))

        column, rows = self.tables[table]["columns"][name], self.rows(table)
        random = Random(f"{self.seed} {table} {name}")
        values, shares = self.shares(table, name, random)
        self.domains[table, name] = values
        if "follows" in column:
            return self.following(table, column["follows"], values, shares)
        if "run_length" in column:
            drawn: list[str] = []
            longest = 2 * round(number(column["run_length"])) - 1
            while len(drawn) < rows:
                drawn += [value for value in values for _ in range(random.randint(1, longest))]
            return drawn[:rows]

        # A stated count of values is a promise that each occurs, and undescribed text has a value for each
        # row. Otherwise chance decides.
        is_free_text = engine_type(column) == "text" and "references" not in column
        promises = is_free_text or column.keys() & {"distinct", "unique"}
        promised = [value for value in values if value != NULL][:rows] if promises else []
        if promised:
            shares = [max(1e-9, share * rows - (value != NULL)) for value, share in zip(values, shares)]
        drawn = random.choices(values, shares if min(shares) < max(shares) else None, k=rows)
        for row, value in zip(random.sample(range(rows), len(promised)), promised):
            drawn[row] = value
        *others, last = self.tables[table].get("primary_key", [None])
        if name == last and others:
            seen: set[tuple[str, ...]] = set()
            for row, key in enumerate(zip(*(self.column(table, other) for other in others))):
                while (*key, drawn[row]) in seen:
                    drawn[row] = random.choice(drawn)
                seen.add((*key, drawn[row]))
        return drawn

    def shares(self, table: str, name: str, random: Random) -> tuple[list[str], list[float]]:
        """A column's possible values, and the chance that a row holds each."""
        column, rows = self.tables[table]["columns"][name], self.rows(table)
        fixed = {value: number(share) for value, share in column.get("top", {}).items()}
        named = len(fixed)
        if "nulls" in column:
            fixed[NULL] = number(column["nulls"])
        left = max(0.0, 1 - sum(fixed.values()))
        count = None
        if "distinct" in column or "unique" in column:
            stated = number(column["distinct"]) if "distinct" in column else rows
            count = round(min(stated, named + rows * left))
        others = [value for value in self.candidates(table, name, count, random) if value not in fixed]
        others = others[:None if count is None else count - named]
        weights = [rank ** -float(column.get("zipf", 0)) for rank in range(1, len(others) + 1)]
        scale = left / (sum(weights) or 1)
        return list(fixed) + others, list(fixed.values()) + [weight * scale for weight in weights]

    def candidates(self, table: str, name: str, count: int | None, random: Random) -> list[str]:
        column = self.tables[table]["columns"][name]
        if "references" in column:
            owner, key = column["references"].rsplit(".", 1)
            present = set(self.column(owner, key)) - {NULL}
            keys = [value for value in self.domains[owner, key] if value in present]
            if "from" in column:
                allowed = set(self.in_range(column, None))
                keys = [value for value in keys if value in allowed]
            kept = sorted(random.sample(range(len(keys)), min(count or len(keys), len(keys))))
            return [keys[place] for place in kept]
        if engine_type(column) == "text":
            return self.texts(name, count or self.rows(table), random)
        return self.in_range(column, count)

    @staticmethod
    def in_range(column: Map, count: int | None) -> list[str]:
        holds_dates = engine_type(column) == "date" or "grain" in column
        return days(column, count) if holds_dates else numbers(column, count)

    def texts(self, name: str, count: int, random: Random) -> list[str]:
        """Arbitrary words, among which are those that the queries ask this column for."""
        asked = re.findall(rf"\b{name}\s*(?:=|<>|(?:NOT )?IN)\s*(\('[^)]*\)|'[^']*')", self.queries)
        literals = sorted(set(re.findall(r"'([^']*)'", " ".join(asked))))
        words = [f"w{place}" for place in range(count - len(literals))]
        for form, share in self.suite.get("wording", {}).get(name, {}).items():
            plain = [place for place, word in enumerate(words) if word.isalnum()]
            for place in random.sample(plain, round(number(share) * count)):
                words[place] = form.replace("*", words[place])
        words += literals
        random.shuffle(words)
        return words

    def following(self, table: str, leader: str, values: list[str], shares: list[float]) -> list[str]:
        """Rises with the leader; and is a function of it, unless it has more values."""
        leading = self.column(table, leader)
        rank = {value: place for place, value in enumerate(self.domains[table, leader])}
        order = sorted(range(len(leading)), key=lambda row: rank[leading[row]])
        edges = list(accumulate(shares))[:-1]
        result, done = [NULL] * len(order), 0
        for _, group in groupby(order, leading.__getitem__):
            run = list(group)
            for step, row in enumerate(run):
                offset = step + 0.5 if len(values) > len(rank) else len(run) / 2
                result[row] = values[bisect(edges, (done + offset) / len(order))]
            done += len(run)
        return result
