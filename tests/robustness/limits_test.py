"""Each limit of docs/limits.md, tried just past it under a cap on memory and CPU time."""
import json
import os
import unittest

from capped import SANITIZED, Capped

TABLE = "tables: {T: {rows: 1M, columns: {a: int, b: int}}}\n"
CPU_S = 8  # the slowest takes 2 s; the rest is room for slower machines


def joined(pattern, count, between=", "):
    return between.join(pattern.format(i, i + 1) for i in range(count))


def views(count, body):
    """V0 reads V1, and so on down to the table."""
    chain = joined("CREATE VIEW V{0} AS " + body, count, "\nGO\n")
    return f"{chain}\nGO\nCREATE VIEW V{count} AS SELECT a FROM T"


class Limits(Capped):
    def refused(self, cause, *arguments):
        status, out, err = self.poolsim(*(arguments or ("run", "s.yaml", "--strict")), cpu_s=CPU_S)
        self.assertEqual((status, out[:200]), (2, ""), err[:500])
        self.assertRegex(err[:2000], f"(?m)^[^:\n]+:.*({cause})")
        self.assertIn("; ", err, "it gives no advice")

    def scenario(self, sql="SELECT a FROM T", definitions="", more=""):
        self.write("d.sql", definitions)
        self.write("s.yaml", f"{TABLE}sql: d.sql\nworkloads: {{w: {{sql: {json.dumps(sql)}}}}}\n{more}")

    def sparse(self, name, size):
        self.write(name, "-- text\n" * 1000)
        os.truncate(self.folder / name, size)

    def test_yaml(self):
        aliases = "a0: &a0 [x, x]\n" + joined("a{1}: &a{1} [*a{0}, *a{0}]\n", 18, "")
        for cause, text in [
            ("16 MB", "#" * 16_000_001),
            ("64", "name: " + "[" * 65 + "]" * 65),
            ("1M|1,000,000|million", aliases),
            ("1M|1,000,000|million", "name: [" + "1," * 1_000_000 + "1]"),
            ("100M", TABLE + "duration: 100001s\nworkloads: {w: {rate: 1000/s, sql: SELECT 1}}"),
            ("1M", TABLE + "duration: 1000002min\npool: {schedule: [{at: 0, every: 1min, level: DW100c}]}"),
            ("100000", TABLE + "workloads: {w: {clients: 100001, sql: SELECT 1}}"),
            ("9999", TABLE + "start: 9999-12-31\nduration: 25h"),
            ("36500 d", TABLE + "duration: 101y"),
        ]:
            with self.subTest(text[:60]):
                self.write("s.yaml", text)
                self.refused(cause)

    def test_includes(self):
        for i in range(200):
            self.write(f"{i}.yaml", f"include: {i + 1}.yaml" if i < 199 else TABLE)
        self.write("s.yaml", "include: 0.yaml")
        self.refused("200")

    def test_sql_files(self):
        self.scenario()
        self.sparse("d.sql", 64_000_001)
        self.refused("64 MB")
        self.write("d.sql", "SELECT 1" + ",1" * 3_999_999 + ";;")
        self.refused("8M words")
        self.refused("8M words", "import", "d.sql")
        for i in range(5):
            self.sparse(f"{i}.sql", 51_200_001)
        self.write("s.yaml", TABLE + "sql: '[0-4].sql'")
        self.refused("256 MB")

    def test_the_size_of_a_warehouse(self):
        self.scenario(definitions=joined("CREATE TABLE U{} (a int)", 50_000, ";\n"))
        self.refused("50k tables")
        # 274 tables of 3,653 days each.
        daily = {"rows": "1B", "partition": {"column": "d", "by": "day"},
                 "columns": {"d": {"type": "date", "from": "2015-01-01", "to": "2024-12-31"}}}
        self.write("s.yaml", json.dumps({"tables": {f"T{i}": daily for i in range(274)}}))
        self.refused("1M partitions")

    @unittest.skipIf(SANITIZED, "ASan runs without the cap on memory")
    def test_memory_that_runs_out_is_named(self):
        self.scenario(definitions="SELECT 1" + ",1" * 1_900_000)
        status, out, err = self.poolsim("check", "s.yaml", memory=300_000_000)
        self.assertEqual((status, out), (3, ""))
        self.assertRegex(err, "^poolsim: out of memory; ")

    def test_names_that_a_pattern_searches(self):
        # Each link leads back to the folder, so 448 names are searched 449 times.
        (self.folder / "d").mkdir()
        for i in range(448):
            (self.folder / f"d/{i}").symlink_to(".")
        self.write("s.yaml", TABLE + "sql: d/*/*.sql")
        self.refused("200k names")

    def test_sqlcmd_inclusions(self):
        self.write("empty.sql", "")
        self.scenario(definitions=":r empty.sql\n" * 20_001)
        self.refused("too often")
        for i in range(33):
            self.write(f"{i}.sql", f":r {i + 1}.sql\n" if i < 32 else "")
        self.scenario(definitions=":r 0.sql\n")
        self.refused("too deeply")

    def test_definitions(self):
        for cause, definitions in [
            ("1,?024", f"CREATE TABLE U ({joined('c{} int', 1025)})"),
            ("8", f"CREATE TABLE U ({joined('c{} int', 9)}) WITH (DISTRIBUTION = HASH({joined('c{}', 9)}))"),
            ("16", f"CREATE TABLE U ({joined('c{} int', 17)}) WITH (CLUSTERED INDEX ({joined('c{}', 17)}))"),
            ("50", "CREATE TABLE U (a int);" + joined("CREATE INDEX i{} ON U (a)", 51, ";")),
            ("15,?000", "CREATE TABLE U (a int) "
                        f"WITH (PARTITION (a RANGE FOR VALUES ({joined('{}', 15_000)})))"),
        ]:
            with self.subTest(cause):
                self.scenario(definitions=definitions)
                self.refused(cause)

    def test_queries(self):
        for cause, sql, definitions in [
            ("200", "SELECT " + "(" * 201 + "1" + ")" * 201, ""),
            ("1,?000", "SELECT a" + " + a" * 1001 + " FROM T", ""),
            ("4,?096", f"SELECT {joined('a AS c{}', 4097)} FROM T", ""),
            ("4,?096", f"SELECT 1 FROM T GROUP BY CUBE({joined('a + {}', 13)})", ""),
            ("64", f"SELECT 1 FROM T GROUP BY ROLLUP({joined('a + {}', 65)})", ""),
            ("32", "SELECT a FROM V0", views(32, "SELECT a FROM V{1}")),
            ("10,?000", "SELECT a FROM V0", views(13, "SELECT a FROM V{1} UNION ALL SELECT a FROM V{1}")),
            ("500", "SELECT 1 FROM T t0 " + joined("JOIN T t{1} ON t{1}.a = t{0}.a", 501, " "), ""),
            ("1,?500", "SELECT a FROM V0",
             views(20, "SELECT " + "ABS(" * 80 + "(SELECT a FROM V{1})" + ")" * 80 + " AS a")),
            ("200,?000", "SELECT 1 FROM " + joined("U u{}", 201),
             f"CREATE TABLE U ({joined('c{} int', 1000)})"),
            ("500,?000", f"SELECT {joined('a' + '+a' * 250, 1000)} FROM T", ""),
        ]:
            with self.subTest(cause=cause, sql=sql[:40]):
                self.scenario(sql, definitions)
                self.refused(cause)

    def test_an_entry_that_goes_on_and_on_fails(self):
        calls = joined("CREATE PROC P{0} AS EXEC P{1}\nGO\n", 8, "") + "CREATE PROC P8 AS SELECT 1"
        loop = "DECLARE @i int = 0; WHILE 1 = 1 BEGIN {}; IF @i < 0 BREAK END"
        for cause, sql, definitions in [
            ("8", "EXEC P0", calls),
            ("1,000,000 statements", "DECLARE @i int = 0; WHILE @i < 500001 SET @i += 1", ""),
            ("100,000 requests", "DECLARE @i int = 0; WHILE @i < 100002 BEGIN SELECT 1; SET @i += 1 END", ""),
            ("too long.*100k turns",
             "DECLARE @i int = 0; WHILE @i < 150000 BEGIN INSERT T VALUES (1, 2); SET @i += 1 END", ""),
            ("endless", loop.format("INSERT INTO T VALUES (1, 2)"), ""),
            ("endless", loop.format("INSERT INTO T VALUES (@i, 2); IF @@ROWCOUNT = 0 BREAK"), ""),
            ("endless", loop.format("UPDATE T SET b = 1 WHERE a = @i; SET @i += 1"), ""),
        ]:
            with self.subTest(sql):
                self.scenario(sql, definitions)
                status, out, err = self.poolsim("run", "s.yaml", "--format", "json", cpu_s=CPU_S)
                self.assertEqual(status, 0, err)
                [statement] = json.loads(out)["workloads"]["w"]["statements"].values()
                self.assertEqual(statement["failed"], 1)
                self.assertRegex(" ".join(statement["errors"]), cause)

    def test_studies(self):
        self.scenario()
        rows = "tables.T.rows=" + joined("{1}", 1667, ",")
        self.refused("5,?000", "sweep", "s.yaml", "--vary", rows, "--vary", "pool.level=100,200,300")
        rows = "tables.T.rows=" + joined("{1}", 201, ",")
        self.refused("200,?000|200k", "sweep", "s.yaml", "--vary", rows, "--replications", "1000")
        self.refused("1,?000", "sweep", "s.yaml", "--vary", "pool.level=100,200", "--replications", "1001")
        self.refused("512", "sweep", "s.yaml", "--vary", "pool.level=100,200", "--jobs", "513")
        self.sparse("saved.json", 1_000_000_001)
        self.refused("1 GB", "compare", "saved.json", "saved.json")

    def test_logs(self):
        self.write("s.yaml", TABLE + "workloads: {w: {log: {file: h.csv, top: 20001}}}")
        self.write("h.csv", "SELECT 1")
        self.refused("20,?000")
        self.write("s.yaml", TABLE + "workloads: {w: {log: h.csv, repeat: 1}}")
        self.sparse("h.csv", 8_000_000_001)
        self.refused("8 GB")
        header = "UserName,QueryText\n"
        for cause, text in [
            ("8 MB", header + "u,SELECT " + "1" * 8_000_000 + "\n"),
            ("100k", header + joined("u,SELECT c{} FROM T\n", 100_001, "")),
            ("128 MB", header + joined("u,SELECT c{} + '" + "x" * 100_000 + "'\n", 1280, "")),
            ("5M rows", header + "u,SELECT 1\n" * 5_000_001),
            ("5M rows", "SELECT 1\n" * 5_000_001),
            ("1e15", "9" * 400 + " SELECT 1"),
        ]:
            with self.subTest(cause=cause, text=text[:40]):
                self.write("h.csv", text)
                self.refused(cause)
        self.write("s.yaml", TABLE + "workloads: {w: {log: {file: h.csv, replay: timed}}}")
        self.write("h.csv", "start,count,sql\n2031-02-03 04:05:06,5000001,SELECT 1")
        self.refused("5M requests")

    def test_large_input_within_the_limits_is_read_under_the_same_cap(self):
        values = [f"T,c{c},1000,30,1,30,{v},20\n" for c in range(1000) for v in range(1, 21)]
        for found, text in [
            ("log:", ("SELECT '" + "x" * 1_000_000 + "'\n") * 10),
            ("log:", "SqlRowNo,SqlTextInfo\n1,SEL 1\n" + "".join(f"{i},--\n" for i in range(2, 300_000))),
            ("rows: 12 ", "table,rows,a" + "\u00A0" * 2_000_000 + "b\nT,1" + " " * 4_000_000 + "2\n"),
            ("c999:", "table,column,rows,distinct,min,max,top_value,top_count\n" + "".join(values)),
        ]:
            with self.subTest(text[:40]):
                self.write("h.csv", text)
                status, out, err = self.poolsim("import", "h.csv", cpu_s=CPU_S)
                self.assertEqual(status, 0, err[:500])
                self.assertIn(found, out)


if __name__ == "__main__":
    unittest.main()
