"""Query histories as drivers, Teradata and spreadsheets leave them, from import to run."""
import json
import unittest

from program import InFolder

DDL = "CREATE TABLE Sale (Id bigint, Shop int, Price money) WITH (DISTRIBUTION = HASH(Id))"
PROFILE = "table,column,row_count,distinct_count\nSale,Shop,60000000,2000\n"


class Histories(InFolder):
    def setUp(self):
        super().setUp()
        self.write("t.sql", DDL)
        self.write("profile.csv", PROFILE)

    def log(self, header, *statements):
        self.write("h.csv", header + "\n" + "".join(f'"{one}",x\n' for one in statements))

    def test_a_parameter_stands_for_one_of_its_columns_values(self):
        query = "SELECT Id FROM Sale WHERE Shop "
        for header, text, values in [("sql,label", query + "= ?", 1),
                                     ("sql,label", query + "IN (@P1, @P2)", 2),
                                     ("sql,label", f"(@shop int){query}= @shop", 1),
                                     ("QueryText,label", query + "= ?", 1),
                                     ("QueryText,label", f"USING (s INTEGER) {query}= :s;", 1),
                                     ("qh_sql,label", query + "= $1", 1)]:
            with self.subTest(text, header=header):
                self.log(header, text)
                self.imported("t.sql", "profile.csv", "h.csv")
                result = self.result("--strict", command="run")
                self.assertEqual(result["read"]["coverage_pct"], 100)
                self.assertEqual(result["column_usage"][0]["filters"], 1)
                self.assertIn("parameters", [one["field"] for one in result["assumptions"]])
                plan = json.loads(self.poolsim("explain", "s.yaml", "x", "--format", "json").stdout)
                self.assertAlmostEqual(plan["steps"][-1]["rows"], values * 60e6 / 2000, delta=300)

    def test_a_parameter_never_hits_the_result_cache(self):
        self.log("sql,label", *["SELECT COUNT(*) FROM Sale WHERE Shop = ?"] * 5)
        self.imported("t.sql", "h.csv")
        ran = self.result("--set", "pool.result_cache=true", command="run")["workloads"]["h"]
        self.assertEqual((ran["completed"], ran["result_cache_hits"]), (5, 0))

    def test_the_default_database_tells_namesakes_apart(self):
        self.write("td.sql", "CREATE TABLE live.t (a INTEGER);\nCREATE TABLE old.t (b INTEGER);")
        self.write("h.csv", "DefaultDatabase,QueryText\nLIVE,SEL a FROM t WHERE a = 1\n"
                            "OLD,SEL b FROM t WHERE b = 1\nANN,SEL COUNT(*) FROM t\nANN,SEL a FROM live.t\n")
        self.imported("td.sql", "h.csv", "--dialect", "teradata")
        result = self.result()
        self.assertEqual(result["read"]["coverage_pct"], 75)
        self.assertCountEqual([one["table"] for one in result["column_usage"]], ["live.t", "old.t"])

    def test_damaged_times_are_refused_where_they_would_set_the_rate(self):
        self.write("h.csv", "start,sql\n05:06.1,SELECT COUNT(*) FROM Sale\n")
        self.write("own.yaml", "sql: [t.sql]\nworkloads: {h: {log: h.csv}}")
        self.assertRegex(self.poolsim("check", "own.yaml", status=2).stderr, "h.csv:2.*date was lost.*`rate`")
        self.assertEqual(self.imported("t.sql", "h.csv")["workloads"]["h"]["clients"], 1)
        self.assertRegex(self.warnings, "h.csv:2.*date was lost")
        self.assertEqual(self.result()["read"]["coverage_pct"], 100)

    def test_the_pools_own_requests_do_not_count(self):
        self.log("command,label", "BuildReplicatedTableCache([dw].[dbo].[Sale])", "SELECT Id FROM Sale")
        self.imported("t.sql", "h.csv")
        self.assertEqual(self.result("--strict")["logs"][0]["requests"], 1)


if __name__ == "__main__":
    unittest.main()
