"""`poolsim import`, and what the scenario that it writes then does."""
import random
import subprocess
import unittest

from program import PROGRAM, ROOT, InFolder

DDL = """
CREATE TABLE Sales.Orders (OrderID bigint NOT NULL, CustomerID int, Sold date NOT NULL, Amount decimal(9,2),
                           Country char(2))
WITH (DISTRIBUTION = HASH(CustomerID), PARTITION (Sold RANGE RIGHT FOR VALUES ('2023-01-01', '2024-01-01')));
CREATE TABLE Sales.Customer (CustomerID int NOT NULL, Name varchar(40))
WITH (DISTRIBUTION = HASH(CustomerID));
CREATE TABLE Sales.Region (RegionID int, Name varchar(20)) WITH (DISTRIBUTION = REPLICATE, HEAP);
"""
JOIN = """SELECT c.Name, SUM(o.Amount) FROM Sales.Orders o
          JOIN Sales.Customer c ON c.CustomerID = o.CustomerID GROUP BY c.Name"""
PLACED = [41_000_000 if d == 17 else 1_000_000 for d in range(1, 61)]
PROFILE = "table,column,row_count,distinct_count,null_count,min_value,max_value,top_value,top_count\n"
ORDERS = "tables.Sales.Orders."


def table_sizes():
    return "two_part_name,distribution_id,partition_nmbr,row_count\n" + "".join(
        f"[Sales].[Orders],{d},{p},{rows * tenths // 10}\n"
        for d, rows in enumerate(PLACED, 1) for p, tenths in enumerate([0, 3, 7], 1))


class Project(InFolder):
    def setUp(self):
        super().setUp()
        self.write("ddl/tables.sql", DDL)

    def rows(self, *arguments):
        return {name: table["rows"] for name, table in self.imported(*arguments)["tables"].items()}


class Files(Project):
    def test_a_project_is_sorted_into_definitions_and_workloads_that_run(self):
        self.write("ddl/deep/view.sql", "CREATE VIEW Sales.Big AS SELECT * FROM Sales.Orders", "utf-16")
        self.write("reports/a.sql", JOIN)
        self.write("reports/purge.sql", "DELETE FROM Sales.Orders WHERE Amount < 0")
        self.write("other/a.sql", "SELECT COUNT(*) FROM Sales.Big")
        self.write("README.md", "| table | rows |\n|--|--|\n| Sales.Orders | 5 |\n")
        self.write("seeds.csv", "id,colour\n1,red\n")
        scenario = self.imported(".")
        self.assertEqual(scenario["sql"], ["ddl/"])
        self.assertEqual(next(iter(scenario["tables"])), "Sales.Orders")
        self.assertNotIn("decimal", self.text)
        self.assertRegex(self.text, r"1\. rows of Sales.Orders(.|\n)*values of Sales.Orders.CustomerID")
        self.assertIn("README.md", self.text)
        self.assertIn("seeds.csv:1", self.warnings)
        result = self.result("--strict", command="run")
        self.assertEqual(set(result["tables"]), {"Sales.Orders", "Sales.Customer", "Sales.Region"})
        self.assertEqual([one["completed"] for one in result["workloads"].values()], [1, 1, 1])

    def test_a_history_becomes_a_workload_and_orders_the_unknowns(self):
        self.write("h.dat", 'sql,count\nSELECT Name FROM Sales.Customer WHERE CustomerID = 1,900\n'
                            'SELECT COUNT(*) FROM Sales.Orders,1\n')
        self.assertEqual(self.imported("ddl", "h.dat")["workloads"]["h"]["log"]["file"], "h.dat")
        self.assertIn("1. rows of Sales.Customer", self.text)
        self.assertGreater(self.result(command="run")["workloads"]["h"]["completed"], 0)

    def test_a_scenario_that_is_sent_to_another_folder_finds_its_files(self):
        self.write("reports/a.sql", JOIN)
        self.write("h.csv", "sql\nSELECT COUNT(*) FROM Sales.Orders\n")
        self.write("out/deep/s.yaml", "")
        with (self.folder / "out/deep/s.yaml").open("w") as scenario:
            subprocess.run([PROGRAM, "import", "."], cwd=self.folder, stdout=scenario, check=False)
        self.assertIn("../../ddl/", (self.folder / "out/deep/s.yaml").read_text())
        self.poolsim("run", "out/deep/s.yaml", "--strict")

    def test_names_stay_text(self):
        names = ["no", "1e3", "a: b", "x #y", "null", "it's", "größe", "*a", "{b}", "2031-02-03"]
        ddl = [f"CREATE TABLE [{name}] ([{name}] int) WITH (DISTRIBUTION = HASH([{name}]))" for name in names]
        self.write("odd: [dir]/create #1.sql", ";\n".join(ddl))
        self.assertCountEqual(self.imported("odd: [dir]")["tables"], names)
        self.assertCountEqual(self.result("--strict")["tables"], names)

    def test_the_collection_scripts_only_read_and_say_that_they_are_untried(self):
        scripts = list((ROOT / "scripts/collect").glob("*/*.sql"))
        self.assertEqual(len(scripts), 7)
        texts = [script.read_text() for script in scripts]
        self.write("q.sql", JOIN)
        for form in ["synapse", "teradata", "netezza"]:
            texts.append(self.poolsim("import", ".", "--profile", form).stdout)
        for text in texts:
            self.assertIn("not been run on a real", text)
            self.assertNotRegex(text, r"(?m)^(?!--).*\b(INSERT|UPDATE|DELETE|CREATE|DROP|INTO|EXEC)\b")


class Counts(Project):
    def test_every_form_of_row_counts_gives_the_same_rows(self):
        forms = {
            "plain": "table,rows\nSales.Orders,1200000\nsales.customer,5000\n",
            "typed": "table,distribution,rows\nSales.Orders,hash,1.2M\nSales.Customer,hash,5k\n",
            "numbered": "table,distribution,rows\nOrders,1,600000\nOrders,2,600000\nCustomer,1,5000\n",
            "excel": "Sizes, May\r\n\r\nRows;Table Name\r\n1.200.000;[Sales].[Orders]\r\n5.000;Customer\r\n"
                     "1.205.000;\r\n",
            "sqlcmd": "schema_name table_name row_count\n----------- ---------- ---------\n"
                      "Sales       Orders       1200000\nSales       Customer        5000\n"
                      "\n(2 rows affected)\n",
            "teradata": "DatabaseName\tTableName\tRowCount\tCurrentPerm\nSALES\tORDERS\t1.2E+006\t9\n"
                        "SALES\tCUSTOMER\t5000\t?\n",
            "netezza": "DATABASE|SCHEMA|TABLENAME|OBJTYPE|RELTUPLES\nDB|SALES|ORDERS|TABLE|1200000\n"
                       "DB|SALES|CUSTOMER|TABLE|5000\nDB|SALES|BIG|VIEW|0\n",
            "unsummed": "two_part_name,row_count\n" + "Sales.Orders,20000\n" * 60 + "Sales.Customer,5000\n",
        }
        for name, text in forms.items():
            for encoding in ["utf-8-sig", "utf-16"]:
                with self.subTest(name, encoding=encoding):
                    self.write("export.rpt", text, encoding)
                    self.assertEqual(self.rows("ddl", "export.rpt"),
                                     {"Sales.Orders": 1200000, "Sales.Customer": 5000, "Sales.Region": None})

    def test_a_replicated_table_counts_once(self):
        self.write("Sales.Region.csv",
                   "ROWS,RESERVED_SPACE,PDW_NODE_ID,DISTRIBUTION_ID\n70,72,1,-1\n70,72,2,-1\n")
        self.write("nodes.csv", "table_name,pdw_node_id,row_count\nRegion,1,70\nRegion,2,70\nRegion,3,70\n")
        self.write("master.csv", "table,distribution_id,row_count\nRegion,1,40\nRegion,2,30\nRegion,3,0\n")
        for export in ["Sales.Region.csv", "nodes.csv", "master.csv"]:
            self.assertEqual(self.rows("ddl", export)["Sales.Region"], 70, export)

    def test_an_export_that_was_pasted_twice_is_noticed(self):
        self.write("twice.csv", table_sizes() * 2)
        self.assertEqual(self.rows("ddl", "twice.csv")["Sales.Orders"], sum(PLACED))
        self.assertIn("180 such lines", self.warnings)
        self.write("dbcc.csv", ("rows,distribution_id\n" + "".join(f"5,{d}\n" for d in range(1, 61))) * 2)
        self.imported("ddl", "dbcc.csv", "--table", "Orders")
        self.assertIn("120 lines for 60 distributions", self.warnings)

    def test_a_key_with_fewer_values_than_rows_is_taken_to_repeat(self):
        self.write("t.sql", "CREATE TABLE t (k tinyint NOT NULL, PRIMARY KEY NONCLUSTERED (k) NOT ENFORCED)")
        self.write("n.csv", "table,rows\nt,257\n")
        self.imported("t.sql", "n.csv")
        self.assertIn("taken to repeat", self.warnings)
        self.assertEqual(self.result()["tables"]["t"]["rows"], 257)

    def test_what_is_not_used_is_named(self):
        self.write("a.csv", "table,rows\nSales.Orders,100\nSales.Gone,7\n")
        self.write("b.csv", "table,rows\nSales.Orders,200\n")
        self.write("dbcc.csv", "rows,distribution_id\n5,1\n")
        self.assertEqual(self.rows("ddl", "a.csv", "b.csv", "dbcc.csv")["Sales.Orders"], 100)
        for words in ["a.csv:3", "Sales.Gone (7 rows) matches no", "200 rows here", "--table"]:
            self.assertIn(words, self.warnings)
            self.assertIn(words, self.text)
        self.assertEqual(self.rows("ddl", "dbcc.csv", "--table", "Customer")["Sales.Customer"], 5)

    def test_exports_alone_give_a_scenario(self):
        self.write("sizes.csv", table_sizes().replace("row_count", "row_count,distribution_policy_name,"
                                                      "distribution_column").replace("0\n", "0,HASH,Who\n"))
        self.imported("sizes.csv")
        table = self.result(command="run")["tables"]["Sales.Orders"]
        self.assertEqual((table["distribution"], table["rows_per_distribution"]), ("hash(Who)", PLACED))

    def test_bad_input_is_refused_with_its_place(self):
        for text, words in [("Sales.Orders,100\n", "x.csv:1"), ("table,rows\nSales.Orders,many\n", "x.csv:2"),
                            ("table,rows\nSales.Orders,-5\n", "x.csv:2"), ("\0\1\2", "not a text"),
                            ("table,rows,distribution_id\nSales.Orders,5,61\n", "not a distribution"),
                            ("table,state_desc,total_rows\nSales.Orders,OPEN,2000000\n", "1,048,576"),
                            (PROFILE + "Sales.Orders,Sold,9,2,0,02/03/2023,04/05/2024,,\n", "day or the")]:
            with self.subTest(text):
                self.write("x.csv", text)
                done = self.poolsim("import", "ddl", "x.csv", status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_profile_reads_alike_in_another_locale(self):
        self.write("clean.csv", PROFILE + "Sales.Orders,Sold,1000,300,0,2023-03-02,2024-05-31,,\n"
                   "Sales.Orders,Amount,1000,90,100,0.5,1999.99,9.99,250\n"
                   "Sales.Orders,Country,1000,2,0,,,NO,600\nSales.Orders,Country,1000,2,0,,,no,400\n")
        self.write("excel.csv", PROFILE.replace(",", ";")
                   + "Sales.Orders;Sold;1000;300;0;02.03.2023;31.05.2024;;\n"
                   "Sales.Orders;Amount;1000;90;100;0,5;1.999,99;9,99;250\n"
                   "Sales.Orders;Country;1000;2;0;NULL;NULL;NO;600\nSales.Orders;Country;1000;2;0;;;no;400\n")
        for export in ["clean.csv", "excel.csv"]:
            self.assertEqual(self.imported("ddl", export)["tables"]["Sales.Orders"]["columns"], {
                "Sold": {"distinct": 300, "from": "2023-03-02", "to": "2024-05-31"},
                "Amount": {"distinct": 90, "nulls": "10%", "from": 0.5, "to": 1999.99, "top": {9.99: "25%"}},
                "Country": {"distinct": 1, "top": {"NO": "100%"}}})
            self.result("--strict")


class Measured(Project):
    def setUp(self):
        super().setUp()
        self.write("sizes.csv", table_sizes())
        self.write("more.csv", "table,rows\nSales.Customer,2000000\n")
        self.imported("ddl", "sizes.csv", "more.csv")

    def orders(self, *settings, command="check"):
        arguments = [word for setting in settings for word in ["--set", setting]]
        return self.result(*arguments, command=command)["tables"]["Sales.Orders"]

    def partitions(self, *arguments):
        lines = self.poolsim("show", "s.yaml", "partition-stats", "Sales.Orders", "--format", "csv",
                             *arguments)
        rows: dict[int, int] = {}
        for line in lines.stdout.splitlines()[1:]:
            fields = [int(field) for field in line.split(",")]
            rows[fields[0]] = rows.get(fields[0], 0) + fields[3]
        return [rows[number] for number in sorted(rows) if rows[number]]

    def test_rows_lie_where_they_were_seen_whatever_the_seed(self):
        for seed in ["seed=1", "seed=2"]:
            table = self.orders(seed)
            self.assertEqual(table["rows_per_distribution"], PLACED)
            self.assertEqual({table["placement"][p] for p in ["p5", "p50", "p95"]}, {24.6})
        self.assertIn("data-skew", [finding["code"] for finding in self.result()["findings"]])
        self.assertEqual(self.partitions(), [30_000_000, 70_000_000])

    def test_other_rows_keep_the_shares(self):
        doubled = [2 * rows for rows in PLACED]
        self.assertEqual(self.orders(ORDERS + "rows=200M")["rows_per_distribution"], doubled)
        grown = self.orders(ORDERS + "growth=100%/y", "project=1y")
        self.assertEqual(grown["rows_per_distribution"], doubled)

    def test_another_design_is_placed_anew_and_keeps_the_shape_of_its_dates(self):
        self.assertLess(self.orders(ORDERS + "distribution=hash(OrderID)")["max_over_mean"], 1.1)
        quarters = self.partitions("--set", ORDERS + "partition.by=quarter")
        self.assertAlmostEqual(sum(quarters[:4]), 30_000_000, delta=4)

    def test_a_load_lands_as_the_rows_before_it(self):
        table = self.orders("workloads.w.steps=[{load: {into: Sales.Orders, rows: 100M}}]", command="run")
        self.assertAlmostEqual(table["rows_per_distribution"][16] / 200e6, 0.41, delta=0.01)

    def test_the_skew_follows_the_key_through_joins_and_shuffles(self):
        copy = """CREATE TABLE Sales.Copy WITH (DISTRIBUTION = HASH(CustomerID)) AS
                  SELECT o.CustomerID, c.Name
                  FROM Sales.Orders o JOIN Sales.Customer c ON c.CustomerID = o.CustomerID"""
        self.write("copy.sql", copy)
        for design in ["hash(CustomerID)", "round_robin"]:
            tables = self.result("--set", "workloads.w.file=copy.sql",
                                 "--set", f"{ORDERS}distribution={design}", command="run")["tables"]
            self.assertAlmostEqual(tables["Sales.Copy"]["max_over_mean"], 24.6, delta=1)

    def test_random_rowgroups_start_as_they_were_exported(self):
        for seed in range(1, 7):  # with one group to a cell the totals may differ: see the model's page
            luck = random.Random(seed)
            lines = []
            wanted = dict.fromkeys(["compressed", "open", "compressed_rows", "delta_rows", "deleted_rows"], 0)
            for d in range(1, 61):
                for _ in range(luck.randint(1, 1 + 6 * seed)):
                    trim, rows = luck.choice([("NO_TRIM", 1_048_576),
                                              ("BULKLOAD", luck.randint(102_400, 900_000)),
                                              ("MEMORY_LIMITATION", luck.randint(10_000, 60_000))])
                    deleted = luck.choice([0, 0, rows // 7])
                    lines.append(f"Customer,{d},COMPRESSED,{rows},{deleted},{trim}\n")
                    wanted["compressed"] += 1
                    wanted["compressed_rows"] += rows
                    wanted["deleted_rows"] += deleted
                if luck.random() < 0.7:
                    lines.append(f"Customer,{d},OPEN,{5000 + d},NULL,NULL\nCustomer,{d},TOMBSTONE,99,0,\n")
                    wanted["open"] += 1
                    wanted["delta_rows"] += 5000 + d
            self.write("g.csv", "table,distribution_id,state_desc,total_rows,deleted_rows,trim_reason_desc\n"
                       + "".join(lines))
            self.imported("ddl", "g.csv")
            groups = self.result()["tables"]["Sales.Customer"]["rowgroups"]
            self.assertEqual({key: groups[key] for key in wanted}, wanted, seed)
            self.assertEqual(groups["trim_reasons"]["BULKLOAD"], sum("BULKLOAD" in line for line in lines))
        rebuilt = self.result("--set", "tables.Sales.Customer.distribution=round_robin")
        self.assertEqual(rebuilt["tables"]["Sales.Customer"]["rowgroups"]["deleted_rows"], 0)
        self.assertIn("measured.rowgroups", [assumption["field"] for assumption in rebuilt["assumptions"]])


if __name__ == "__main__":
    unittest.main()
