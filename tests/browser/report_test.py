#!/usr/bin/python3
"""usage: report_test.py POOLSIM [TEST]...

Has the program write report.html for every command, and tries the pages in Chromium.
"""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver import ActionChains, Keys

from browser import Browser

HERE = Path(__file__).resolve().parent
PROGRAM = Path(sys.argv.pop(1)).resolve()

# As scenario.yaml spells them.
TITLE = "</title></script><script>window.ran = 1</script> & \"Q1\" {{title}}"
WORKLOAD = "<img src=x onerror=\"window.ran = 1\">"
JOB = "=1+1 </script><!-- 'night'"
TABLE = "<b>Odd&amp;Even</b>"

COMMANDS: dict[str, list[str]] = {
    "run": [],
    "check": [],
    "explain": ["by_customer"],
    "show": ["space-used", "Sales"],
    "calibrate": ["--observed", "timings.csv"],
    "sweep": ["--vary", "pool.level=100,1000", "--replications", "2"],
    "compare": ["{folder}/run/result.json", "--set", "tables.Sales.distribution=round_robin"],
    "size": ["--vary", "pool.level=500,6000", "--replications", "2"],
    "advise": ["--rules", "--replications", "2"],
}
CHARTS = {
    "run": ["Latency of", "What a higher level", "Requests running", "CPU busy", "The longest night",
            "Rows per distribution", "Rowgroup quality"],
    "check": ["Rows per distribution", "Rowgroup quality"],
    "explain": ["The slowest steps"],
    "show": ["Rows per distribution"],
    "calibrate": ["Predicted against observed"],
    "sweep": ["Cost against p95", "Rows per distribution"],
    "compare": ["Variants by p95", "Cost against typical latency"],
    "size": ["Cost against p95"],
    "advise": ["Cost against total time"],
}
# Each chart's text alternative, and the number of its marks that cover some pixels.
DRAWN = """[...document.querySelectorAll('.chart')].map(chart => [chart.getAttribute('aria-label'),
    [...chart.querySelectorAll('.role-mark > path')].map(mark => mark.getBBox())
        .filter(box => box.width > 0 && box.height > 0).length])"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def write_page(command, folder):
    own = [argument.format(folder=folder) for argument in COMMANDS[command]]
    done = subprocess.run([PROGRAM, command, "scenario.yaml", *own, "--out", folder / command],
                          cwd=HERE, capture_output=True, text=True, timeout=300)
    assert done.returncode in (0, 1), done.stderr
    return folder / command / "report.html"


class Pages(unittest.TestCase):
    folder: Path
    pages: dict[str, Path]
    browser: Browser

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.pages = {command: write_page(command, cls.folder) for command in COMMANDS}
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def unfold(self):
        self.browser.evaluate("document.getElementById('unfold').click()")
        self.browser.wait_for_charts()

    def text(self):
        return self.browser.evaluate("document.body.innerText")

    def test_every_page_draws_offline_and_fits_a_narrow_window(self):
        for command, page in self.pages.items():
            with self.subTest(command):
                self.browser.open(page, width=360)
                self.unfold()
                charts = self.browser.evaluate(DRAWN)
                self.assertEqual([title for title, marks in charts if marks == 0], [])
                for wanted in CHARTS[command]:
                    self.assertTrue(any(title.startswith(wanted) for title, _ in charts), wanted)
                self.assertEqual(self.browser.evaluate(OVERFLOW), 0)
                self.assertEqual(self.browser.console(), [])
                self.assertEqual([url for url in self.browser.requests() if not url.startswith("data:")],
                                 [page.as_uri()])
                self.assertIsNone(self.browser.evaluate("window.ran"))
                self.assertEqual(self.browser.evaluate("document.images.length"), 0)
                self.assertNotRegex(self.text(), r"\b(nan|inf|NaN|undefined)\b")

    def test_names_stay_text(self):
        self.browser.open(self.pages["run"])
        self.assertEqual(self.browser.evaluate("document.querySelector('h1').textContent"), TITLE)
        cells = self.browser.evaluate("[...document.querySelectorAll('td')].map(cell => cell.textContent)")
        self.assertLessEqual({WORKLOAD, JOB, TABLE}, set(cells))
        labels = self.browser.evaluate("[...document.querySelectorAll('#jobs text')].map(t => t.textContent)")
        self.assertTrue(any(label.startswith(JOB) for label in labels), labels)

    def test_bars_are_in_proportion_to_the_rows(self):
        self.browser.open(self.pages["show"])
        rows = [row["rows"] for row in json.loads((self.folder / "show/result.json").read_text())]
        heights = self.browser.evaluate(
            "[...document.querySelectorAll('.mark-rect > path')].map(bar => bar.getBBox().height)")
        self.assertGreater(max(rows), 5 * min(rows))
        for height, count in zip(heights, rows, strict=True):
            self.assertAlmostEqual(height / max(heights), count / max(rows), places=2)

    def test_charts_follow_the_window(self):
        self.browser.open(self.pages["explain"])
        for width in 1000, 500:
            self.browser.resize(width)
            self.browser.wait_for_charts()
            drawn = self.browser.evaluate("+document.querySelector('.chart svg').getAttribute('width')")
            self.assertTrue(width - 80 < drawn <= width, drawn)

    def test_the_keyboard_reaches_and_opens_every_fold(self):
        self.browser.open(self.pages["check"])
        closed = "document.querySelectorAll('details:not([open])').length"
        self.assertGreater(self.browser.evaluate(closed), 3)
        for _ in range(self.browser.evaluate("document.querySelectorAll('a,button,summary,.scroll').length")):
            ActionChains(self.browser.driver, duration=0).send_keys(Keys.TAB).perform()
            if self.browser.evaluate("document.activeElement.matches('details:not([open]) > summary')"):
                outline = self.browser.evaluate("getComputedStyle(document.activeElement).outlineStyle")
                self.assertEqual(outline, "solid")
                ActionChains(self.browser.driver, duration=0).send_keys(Keys.ENTER).perform()
        self.assertEqual(self.browser.evaluate(closed), 0)

    def test_print_has_the_closed_folds_and_their_charts(self):
        self.browser.open(self.pages["run"])
        reason = json.loads((self.folder / "run/result.json").read_text())["assumptions"][-1]["reason"]
        self.assertNotIn(reason, self.text())
        printed = subprocess.run(["pdftotext", "-raw", "-", "-"], input=self.browser.pdf(), check=True,
                                 capture_output=True).stdout.decode()
        self.assertIn("".join(reason.split()), "".join(printed.split()))
        # Only a drawn axis has this title on a line of its own.
        axes = self.browser.evaluate(
            "[...document.querySelectorAll('.chart')].filter(c => /^Row/.test(c.ariaLabel)).length")
        self.assertGreater(axes, 4)
        self.assertEqual(len(re.findall(r"(?m)^\f?Distribution$", printed)), axes)

    def test_the_page_reads_without_scripts(self):
        self.browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
        try:
            self.browser.driver.get(self.pages["run"].as_uri())
        finally:
            self.browser.devtools("Emulation.setScriptExecutionDisabled", value=False)
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.chart svg').length"), 0)
        result = json.loads((self.folder / "run/result.json").read_text())
        for wanted in *result["verdict"], result["findings"][0]["message"], "ShuffleMoveOperation":
            self.assertIn(wanted, self.text())

    def test_the_same_input_gives_the_same_bytes(self):
        again = write_page("run", self.folder / "again")
        self.assertEqual(again.read_bytes(), self.pages["run"].read_bytes())


if __name__ == "__main__":
    unittest.main()
