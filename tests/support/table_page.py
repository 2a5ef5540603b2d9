"""Drives the page of examples/table in Chromium, with a real pointer and real keys."""

import contextlib
import json
import os
import shutil
import threading
import time

import server
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import WebDriverWait
from werkzeug.serving import WSGIRequestHandler, make_server

PHONE, DESKTOP = (375, 667), (1280, 800)
# The page takes presses that come sooner after a move for the rest of a double click.
BETWEEN_GESTURES = 0.5

_AWAITED = """
const dialog = document.getElementById("dialog"), game = document.getElementById("game");
if (dialog.open) return dialog.dataset.kind;
return !game.hidden && game.dataset.state !== "busy" && game.dataset.state;
"""
# What is wrong with the layout: a page that scrolls, or a control that is cut off or covered.
_MISFITS = """
const root = document.documentElement, dialog = document.getElementById("dialog"), found = [];
if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) found.push("it scrolls");
const controls = dialog.open ? "dialog > * > button" : "#game button, #game a, #prompt, .plate";
for (const each of document.querySelectorAll(controls)) {
  if (each.closest("#choices")) each.scrollIntoView({ block: "nearest" });
  const box = each.getBoundingClientRect(), name = each.ariaLabel ?? each.textContent;
  if (!box.width) continue;
  if (box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) {
    found.push(`${name} is off the screen`);
  } else if (each.matches("button:not(#stacks *), a")) {
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!each.contains(top)) found.push(`${name} is covered`);
    const small = Math.min(box.width, box.height) < 43.5;
    if (small && !each.dataset.card) found.push(`${name} is small`);
  }
}
document.getElementById("choices").scrollTop = 0;
return found;
"""


class _Quiet(WSGIRequestHandler):
    def log_request(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """Serve the table on a free port of this machine, and yield its address."""
    app = server.create_app(folder)
    listener = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    threading.Thread(target=listener.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listener.port}"
    finally:
        listener.shutdown()


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in ("headless=new", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"):
        options.add_argument(f"--{flag}")
    for flag in ("disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it.
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class Page:
    def __init__(self, browser, address):
        self.browser, self.address, self.js = browser, address, browser.execute_script

    def open(self, place="", size=DESKTOP, language="en", **settings):
        self.resize(size)
        self.browser.get(f"{self.address}/static/icon.svg")
        stored = json.dumps({"pace": "instant", **settings})
        self.js("localStorage.setItem('tarot-table', arguments[0])", stored)
        self.browser.get(f"{self.address}/?language={language}#{place}")
        return self.settle() if place else self.until(lambda: self.all("#levels input"))

    def resize(self, size, scale=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.frame()

    def frame(self):
        """Wait until the page has been drawn again."""
        drawn = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.browser.execute_async_script(drawn)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.js(script, selector)

    def text(self, selector):
        return "".join(self.texts(selector))

    def cards(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.dataset.card)"
        return self.js(script, f"#hand {selector}")

    def playable(self):
        return self.cards('[aria-disabled="false"]:not([aria-pressed="true"])')

    def picked(self):
        return self.cards('[aria-pressed="true"]')

    def until(self, condition, seconds=90):
        return WebDriverWait(self.browser, seconds, 0.1).until(lambda _: condition())

    def settle(self):
        """Wait until the page waits for the person, and return for what."""
        time.sleep(BETWEEN_GESTURES)
        awaited = self.until(lambda: self.js(_AWAITED))
        if awaited != "turn":  # A dialog ignores presses just after it opens, too.
            time.sleep(BETWEEN_GESTURES)
        return awaited

    def click(self, selector):
        self.all(selector)[0].click()
        return self.settle()

    def tap(self, card):
        self.all(f'#hand [data-card="{card}"]')[0].click()

    def pick(self, card):
        self.tap(card)
        self.until(lambda: card in self.picked())

    def press(self, *keys):
        ActionChains(self.browser, 0).send_keys(*keys).perform()
        return self.settle()

    def misfits(self):
        return self.js(_MISFITS)

    def errors(self):
        """Return what the scripts have thrown. A request that was refused is no error."""
        logged = self.browser.get_log("browser")
        return [entry["message"] for entry in logged if entry["source"] != "network"]

    def play_deal(self, look, *, bid=True):
        """Play to the end of a deal, calling *look* with the name of each moment on the way."""
        while (awaited := self.settle()) != "result":
            if awaited == "turn":
                bid = self._take_turn(look, bid)
            else:
                look(awaited)
                self.all("#go-on" if awaited == "shown" else "#proceed")[0].click()
        look("result")

    def _take_turn(self, look, bid):
        """Make one move, and return whether a bid is still to be made."""
        if self.all("#confirm"):
            while self.all('#confirm[aria-disabled="true"]') and self.playable():
                self.pick(self.playable()[-1])
            look(self.text("#confirm").lower())
            self.all("#confirm")[0].click()
        elif self.all("#claim"):
            look("claim")
            self.all("#claim")[0].click()
        elif cards := self.playable():
            look("play" if len(self.all("#on-table li")) > 1 or self.all(".size") else "lead")
            self.tap(cards[-1])
            if self.all("#stacks button") and self.all("#actions button:not(.primary)"):
                look("target")
                self.all("#actions [data-move]")[0].click()
            elif self.all(".card.held.lit"):
                self.tap(cards[-1])
        else:
            buttons = self.all("#stage [data-move]")
            moves = [each.get_attribute("data-move") for each in buttons]
            look(f"choose-{moves[-1].split()[0]}")
            bids = [each for each in buttons if "primary" in each.get_attribute("class")]
            (bids[min(1, len(bids) - 1)] if bid and bids else buttons[0]).click()
            return False
        return bid
