"""Profiles rows in PostgreSQL, imports the output, and compares the predicted skew with hashing them."""
import statistics
import sys
import unittest

from program import ROOT, InFolder

sys.path.insert(0, str(ROOT / "scripts/row_estimates"))
from engine import running_engine  # noqa: E402

ROWS = 60_000
HASH_FUNCTIONS = 100
KEYS = {  # each column's type, and its value in the row i
    "even_id": ("int", "i"),
    "zipf_id": ("int", "floor(exp(random() * ln(20000)))"),
    "null_id": ("int", "CASE WHEN random() > 0.3 THEN 1 + floor(random() * 9000) END"),
    "store_id": ("int", "1 + i % 90"),
    "country": ("varchar(10)", "CASE WHEN random() < 0.2 THEN 'NO' WHEN random() < 0.1 THEN 'it''s, x' "
                               "ELSE 'c' || i % 500 END"),
    "sold": ("date", "CASE WHEN i % 10 = 0 THEN DATE '1900-01-01' ELSE DATE '2023-01-01' + i % 731 END"),
}
DDL = f"CREATE TABLE shop.sale ({', '.join(f'{name} {kind}' for name, (kind, _) in KEYS.items())}, note int);"


def really_hashed(engine, column):
    """max_over_mean of the real rows under each of many salted hash functions."""
    return sorted(float(line) for line in engine.run(f"""
        SELECT MAX(n) * 60.0 / {ROWS} FROM (
          SELECT salt, SUM(n) AS n
          FROM (SELECT {column}::text AS v, COUNT(*) AS n FROM shop.sale GROUP BY 1) AS keys,
               generate_series(1, {HASH_FUNCTIONS}) AS salt
          GROUP BY salt, ABS(hashtextextended(COALESCE(v, ''), salt) % 60)) AS placed
        GROUP BY salt""").split())


class Profiles(InFolder):
    def test_predicted_skew_is_that_of_the_real_rows(self):
        self.write("ddl.sql", DDL + "CREATE TABLE shop.unread (a int);")
        self.write("q.sql", f"SELECT COUNT(*) FROM shop.sale GROUP BY {', '.join(KEYS)}")
        queries = self.poolsim("import", "ddl.sql", "q.sql", "--profile", "portable").stdout
        self.assertNotIn("note", queries)
        self.assertNotIn("unread", queries)
        with running_engine() as engine:
            values = ", ".join(value for _, value in KEYS.values())
            engine.run(f"CREATE SCHEMA shop; {DDL} SELECT setseed(0.5);"
                       f"INSERT INTO shop.sale SELECT {values} FROM generate_series(1, {ROWS}) AS i")
            settings = "\\pset format csv\n\\pset tuples_only off\nSET default_transaction_read_only = on;\n"
            self.write("out.csv", engine.run(settings + queries))
            real = {column: really_hashed(engine, column) for column in KEYS}
        table = self.imported("ddl.sql", "q.sql", "out.csv")["tables"]["shop.sale"]
        self.assertEqual(self.warnings, "")
        self.assertEqual(table["rows"], ROWS)
        self.assertEqual(table["columns"]["even_id"], {"unique": True, "from": 1, "to": ROWS})
        self.assertEqual(list(table["columns"]["country"]["top"]), ["NO", "it's, x"])
        self.assertEqual(table["columns"]["sold"]["from"], "2023-01-01")
        self.assertEqual(table["columns"]["sold"]["top"], {"1900-01-01": "10%"})
        for column, ratios in real.items():
            with self.subTest(column):
                result = self.result("--set", f"tables.shop.sale.distribution=hash({column})")
                predicted = result["tables"]["shop.sale"]["placement"]["p50"]
                print(f"{column}: predicted {predicted:.3f}, hashed {statistics.median(ratios):.3f}")
                self.assertAlmostEqual(predicted / statistics.median(ratios), 1, delta=0.08)


if __name__ == "__main__":
    unittest.main()
