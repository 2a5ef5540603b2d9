"""Play through the example table in Chromium: ``nox -s browser``. Screens go to build/screens.

It needs Chromium and its driver, such as Debian's packages chromium and chromium-driver.
"""

import contextlib
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
SCREENS = ROOT / "build" / "screens"
NAME = "<i>Zoé</i>"
# The game, the bots, the window, and how many deals to play.
TABLES = [
    ("french-4, no announcements", "heuristic", (375, 812), 4),
    ("french-5", "learned", (1200, 850), 1),
    ("koenigrufen", "random", (375, 812), 1),
    ("tarto-2", "heuristic", (1200, 850), 1),
]


@contextlib.contextmanager
def serving(folder, port):
    script = ROOT / "examples" / "table" / "server.py"
    command = [sys.executable, script, "--folder", folder, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(200):
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield
        finally:
            server.kill()


class Page:
    def __init__(self, browser, variant):
        self.browser, self.prefix, self.shot = browser, variant.partition(",")[0], set()

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, name):
        return self.browser.execute_script(f"return document.getElementById('{name}').textContent")

    def settle(self):
        """Wait until it is the person's turn, or the deal is over."""
        idle = (
            "return document.body.ariaBusy == 'false' && "
            "/your turn|over$/.test(document.getElementById('status').textContent)"
        )
        WebDriverWait(self.browser, 180, 0.02).until(lambda browser: browser.execute_script(idle))

    def click(self, selector):
        self.all(selector)[0].click()
        self.settle()

    def tap(self, card):
        """Tap the corner of a card, which is all that a fan shows of it."""
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", card)
        x, y = -card.size["width"] * 0.33, -card.size["height"] * 0.35
        ActionChains(self.browser, 0).move_to_element_with_offset(card, x, y).click().perform()
        self.settle()

    def press(self, *keys):
        self.browser.execute_script("document.activeElement.blur()")
        ActionChains(self.browser, 0).send_keys(*keys).perform()
        self.settle()

    def first_sight_of(self, screen):
        if screen in self.shot:
            return False
        self.shot.add(screen)
        self.browser.save_screenshot(SCREENS / f"{self.prefix}-{len(self.shot):02}-{screen}.png")
        return True


def start(page, port, variant, level):
    page.browser.get(f"http://127.0.0.1:{port}/")
    wait = WebDriverWait(page.browser, 30, 0.05)
    wait.until(lambda _: page.all("[name=level] option"))
    page.all("[name=name]")[0].clear()
    page.all("[name=name]")[0].send_keys(NAME)
    Select(page.all("[name=variant]")[0]).select_by_visible_text(variant)
    Select(page.all("[name=level]")[0]).select_by_visible_text(level)
    page.first_sight_of("start")
    page.all("form button")[0].click()
    wait.until(lambda _: page.text("status"))
    page.browser.execute_script("location.hash += '/fast'")
    page.settle()


def take_turn(page, number):
    cards, log = page.all("[data-legal=true]"), page.text("log")
    if not cards:
        page.first_sight_of("buttons" if "Contract" in log else "auction")
        buttons = page.all("#moves button")
        taking = [each for each in buttons if each.text.startswith(("garde", "rufer", "dreier"))]
        (taking or buttons)[0].click()
        return page.settle()
    if page.all("[data-outlined]"):
        page.first_sight_of("discard")
    elif (barred := page.all("[data-legal=false]")) and "refusal" not in page.shot:
        page.tap(barred[-1])
        assert page.text("message")
        assert page.text("log") == log
        page.first_sight_of("refusal")
    elif "hint" not in page.shot:
        page.click("#hint")
        assert ": " in page.text("message")
        page.first_sight_of("hint")
        page.press(Keys.ENTER)
        assert page.text("log") != log
        if "over" not in page.text("status"):
            page.click("#undo")
            assert page.text("log") == log
        return None
    if number % 3:
        page.tap(cards[-1])
    else:
        page.press(Keys.ARROW_RIGHT, Keys.SPACE)
    if page.text("log") == log:  # That card has several moves.
        page.first_sight_of("choice")
        page.click("#moves button")
    assert page.text("log") != log
    return page.first_sight_of("play") if number > 12 else None


def play_deal(page):
    for number in range(1000):
        if "over" in page.text("status"):
            return
        take_turn(page, number)
    raise AssertionError("the deal does not end")


def play(browser, folder, port, variant, level, size, deals):
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1.5, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    page = Page(browser, variant)
    with serving(folder, port):
        start(page, port, variant, level)
        log = page.text("log")
    with serving(folder, port):
        browser.refresh()
        page.settle()
        assert page.text("log") == log
        while True:
            play_deal(page)
            deals -= bool(page.text("score"))
            if page.text("score") and page.first_sight_of("score"):
                page.click("#review")
                assert "better" in page.text("message") or "gains" in page.text("message")
                page.first_sight_of("review")
            if not deals:
                break
            page.press(Keys.ENTER)
        page.first_sight_of("end")
    assert NAME in page.text("standings")
    assert not page.all("i")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= size[0]
    print(f"{variant}: {page.text('status')}; {', '.join(sorted(page.shot))}", flush=True)


def main(wanted):
    SCREENS.mkdir(parents=True, exist_ok=True)
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(argument)
    if (driver := shutil.which("chromedriver")) is None:
        sys.exit("chromedriver is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        tempfile.TemporaryDirectory() as folder,
        webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser,
    ):
        for table in TABLES:
            if not wanted or table[0].partition(",")[0] in wanted:
                play(browser, folder, port, *table)


if __name__ == "__main__":
    main(sys.argv[1:])
