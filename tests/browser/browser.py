#!/usr/bin/python3
"""Opens a report.html in headless Chromium. As a script, it saves a picture of the page's top."""
import argparse
import base64
import json
import os
import shutil
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars"]
PATIENCE_S = 120


def find_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise SystemExit(f"{name} is not on the PATH; scripts/setup test installs it")
    return path


class Browser:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = find_program("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):  # root cannot have the sandbox
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
        self.driver.get("about:blank")

    def close(self) -> None:
        self.driver.quit()

    def devtools(self, command: str, **parameters: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def evaluate(self, expression: str) -> Any:
        return self.driver.execute_script("return " + expression)

    def resize(self, width: int, height: int = 900) -> None:
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1,
                      mobile=False)

    def open(self, page: Path, width: int = 1100) -> None:
        self.resize(width)
        self.requests()  # forgets the earlier ones
        self.driver.get(page.resolve().as_uri())
        self.wait_for_charts()

    def wait_for_charts(self) -> None:
        # Resizing and unfolding take effect with the next frame.
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        WebDriverWait(self.driver, PATIENCE_S, 0.05).until(
            lambda _: self.evaluate("document.body.dataset.charts") == "drawn")

    def console(self) -> list[str]:
        """The messages since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self) -> list[str]:
        """The addresses asked for since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]

    def pdf(self) -> bytes:
        return base64.b64decode(self.devtools("Page.printToPDF")["data"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--width", type=int, default=1000)
    parser.add_argument("--height", type=int, default=1010)
    arguments = parser.parse_args()
    browser = Browser()
    try:
        browser.open(arguments.page, arguments.width)
        browser.resize(arguments.width, arguments.height)
        browser.wait_for_charts()
        arguments.picture.write_bytes(browser.driver.get_screenshot_as_png())
    finally:
        browser.close()


if __name__ == "__main__":
    main()
