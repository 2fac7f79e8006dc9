"""Writes an invented SSDT project, with about the shares of files and statements of public ones."""
import random
from pathlib import Path

TYPES = ["[varchar](50)"] * 5 + ["[datetime]"] * 3 + ["[bigint]"] * 3 + ["[int]"] * 2 \
    + ["[nvarchar](200)"] * 2 + ["[char](4)", "[decimal](18, 2)", "[float]", "[bit]"]
SCHEMAS = 20
FILES_IN_A_HUNDRED = {"table": 60, "view": 9, "procedure": 30, "query": 1}


def table_name(number: int) -> str:
    return f"[area{number % SCHEMAS}].[Entity{number}]"


def table(number: int, luck: random.Random) -> str:
    more = "".join(f",\n    [Attribute{c}] {luck.choice(TYPES)} NULL"
                   for c in range(min(380, int(luck.lognormvariate(2.4, 0.9)))))
    spread = luck.choices(["HASH([RowKey])", "ROUND_ROBIN", "REPLICATE"], [72, 24, 4])[0]
    index = luck.choices(["HEAP", "CLUSTERED INDEX([RowKey] ASC)", "CLUSTERED COLUMNSTORE INDEX"],
                         [44, 31, 25])[0]
    return (f"CREATE TABLE {table_name(number)} (\n    [RowKey] [bigint] IDENTITY(1, 1) NOT NULL,\n"
            "    [ParentKey] [bigint] NULL,\n    [Status] [varchar](20) NULL,\n"
            "    [Amount] [decimal](18, 2) NULL,\n"
            f"    [LoadedAt] [datetime] NOT NULL{more}\n)\nWITH (DISTRIBUTION = {spread}, {index});\nGO\n")


def select(first: str, tables: int, luck: random.Random) -> str:
    return f"""SELECT a.[RowKey], a.[ParentKey], a.[LoadedAt],
           CASE WHEN b.[Status] IN ('new', 'open') THEN a.[Status] ELSE 'closed' END AS [Status],
           ISNULL(a.[Amount], 0) + ISNULL(b.[Amount], 0) AS [Amount],
           ROW_NUMBER() OVER (PARTITION BY a.[ParentKey] ORDER BY a.[LoadedAt] DESC) AS [Place]
    FROM {first} AS a
    {luck.choice(["INNER", "LEFT"])} JOIN {table_name(luck.randrange(tables))} AS b
        ON b.[RowKey] = a.[ParentKey]
    WHERE a.[LoadedAt] >= DATEADD(day, -{luck.randint(1, 90)}, GETDATE())"""


def procedure(number: int, tables: int, luck: random.Random) -> str:
    """A chain of CTAS into temporary tables, then DELETE and INSERT."""
    source, target = table_name(luck.randrange(tables)), table_name(luck.randrange(tables))
    body = ""
    for step in range(max(1, min(150, int(luck.lognormvariate(2.31, 0.7))))):
        body += f"""
    -- Step {step}: keep the latest row of each parent, and carry the amounts forward.
    IF OBJECT_ID('tempdb..#step{step}') IS NOT NULL DROP TABLE #step{step};
    CREATE TABLE #step{step} WITH (DISTRIBUTION = HASH([RowKey]), LOCATION = USER_DB, HEAP) AS
    {select(source, tables, luck)};
    SET @steps = @steps + 1;
"""
        source = f"#step{step}"
    columns = "[ParentKey], [Status], [Amount], [LoadedAt]"
    return f"""CREATE PROC [etl].[Load{number}] @batch [bigint] AS
BEGIN
    SET NOCOUNT ON;
    DECLARE @steps [int] = 0;
{body}
    BEGIN TRAN;
    DELETE FROM {target} WHERE [ParentKey] IN (SELECT [ParentKey] FROM {source});
    INSERT INTO {target} ({columns}) SELECT {columns} FROM {source} WHERE [Place] = 1;
    COMMIT TRAN;
END
GO
"""


def write_project(folder: Path, files: int) -> int:
    """Gives the bytes written. `files` is a multiple of 100."""
    luck = random.Random(1)
    tables = files // 100 * FILES_IN_A_HUNDRED["table"]
    written = 0
    for kind, share in FILES_IN_A_HUNDRED.items():
        for number in range(files // 100 * share):
            if kind == "table":
                text = table(number, luck)
            elif kind == "procedure":
                text = procedure(number, tables, luck)
            else:
                head = f"CREATE VIEW [report].[View{number}] AS\n" if kind == "view" else ""
                text = head + select(table_name(luck.randrange(tables)), tables, luck) + ";\n"
            path = folder / f"area{number % SCHEMAS}" / kind / f"{kind}{number}.sql"
            path.parent.mkdir(parents=True, exist_ok=True)
            encoding = luck.choices(["utf-8-sig", "utf-8", "utf-16"], [85, 12, 3])[0]
            written += path.write_bytes(text.encode(encoding))
    return written
