"""The page of examples/table, in Chromium: ``nox -s browser``. Screens go to build/screens.

The file's name keeps it out of a plain run of pytest.
"""

import contextlib
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import catalogue
import pytest
from selenium.webdriver import Keys
from table_games import (
    GAME,
    GARDE,
    PERSON,
    TO_LEAD,
    first_match,
    may_claim,
    played_until,
    save,
    saved,
    started,
)
from table_page import DESKTOP, PHONE, Page, chromium, serving

import tarot
from tarot import matches, variants

ROOT = Path(__file__).resolve().parents[2]
SCREENS = ROOT / "build" / "screens"
ONE_OF_EACH = (
    *("french-4", "slovenian-4", "koenigrufen", "hungarian", "taroky", "cego", "troccas"),
    *("troggu-8", "scarto", "mitigati", "ottocento", "sicilian", "tarto-teams"),
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def shared_page(folder):
    with serving(folder) as address, chromium() as browser:
        yield Page(browser, address)


@pytest.fixture
def page(shared_page):
    yield shared_page
    errors = shared_page.errors()
    shared_page.browser.get("about:blank")  # Or its bots would play on in the next test's game.
    assert errors == []


def own_moves(folder):
    return [str(move) for seat, move in saved(folder).view(PERSON).history if seat == 0]


def fits_both_widths(page, name):
    SCREENS.mkdir(parents=True, exist_ok=True)
    for size in (DESKTOP, PHONE):
        page.resize(size)
        page.browser.save_screenshot(SCREENS / f"{name}-{size[0]}.png")
        assert page.misfits() == [], (name, size)


@pytest.mark.parametrize("variant", ONE_OF_EACH)
def test_a_deal_is_played_to_its_score_and_fits_the_screen(page, folder, variant):
    seen = set()

    def look(moment):
        if moment not in seen:
            seen.add(moment)
            fits_both_widths(page, f"{variant}-{moment}")

    page.open(f"{save(folder, started(variant, seed=4))}/0", PHONE)
    page.play_deal(look)
    while not saved(folder).over:  # That deal was void.
        page.all("#next")[0].click()
        page.play_deal(look)
    shown = [int(text.replace("\N{MINUS SIGN}", "-")) for text in page.texts(".gains b")]
    assert tuple(shown) == saved(folder).played[-1].state.scores
    assert page.texts(".gains span")[0] == PERSON
    assert page.click("#next") == "winner"
    assert not page.all("i")


@pytest.mark.parametrize("variant", sorted(set(variants.names()) - set(ONE_OF_EACH)))
def test_the_other_tables_fit_the_screen(page, folder, variant):
    def under_way(match):
        return match.turn == PERSON and len(match.view(PERSON).played) > 5

    moves = ["petite"] * variant.startswith("french")
    page.open(save(folder, first_match(under_way, variant, moves)))
    fits_both_widths(page, f"{variant}-play")


def test_a_game_is_started_and_then_listed(page, folder):
    page.open(size=PHONE)
    assert page.js("return document.documentElement.scrollWidth") <= PHONE[0]
    page.all('[name="name"]')[0].send_keys(PERSON)
    for name, value in (("family", "troggu"), ("variant", "troggu-5"), ("deals", 10)):
        page.all(f'[name="{name}"][value="{value}"]')[0].click()
    assert page.click("#learn") == "guide"
    assert "Tapp" in page.text("#dialog-body")
    page.all("#close")[0].click()
    page.click("#begin")
    game = page.js("return location.hash")[1:].partition("/")[0]
    match = matches.read(folder / f"{game}.json")
    assert (match.rules.name, match.deals, match.players[0]) == ("troggu-5", 10, PERSON)
    page.all("#home")[0].click()
    line = page.until(lambda: page.text(f'#saved [href="#{game}"]'))
    assert re.match(r"Troggu for 50Deal 1 of 10 · Medium.*\d{4}", line)


def test_a_discard_is_changed_at_will_and_then_confirmed(page, folder):
    page.open(save(folder, started(moves=GARDE)), PHONE)
    cards = page.playable()
    assert len(page.all(".card.drawn")) == 6
    page.tap(next(card for card in page.cards("button") if card.endswith("K")))
    assert "king" in page.until(lambda: page.text("#notice"))
    for card in cards[:6]:
        page.tap(card)
    page.until(lambda: len(page.picked()) == 6)
    page.tap(cards[0])
    page.until(lambda: "5 so far" in page.text("#prompt"))
    page.click("#confirm")
    assert own_moves(folder) == ["garde"]
    page.pick(cards[6])
    page.click("#confirm")
    assert own_moves(folder)[1:] == [f"discard {card}" for card in cards[1:7]]


def test_one_gesture_makes_one_move(page, folder):
    # In Tarto the turn goes on after a move, so a second one would be legal.
    def two_majors(match):
        return (
            match.turn == PERSON and sum(card.suit is None for card in match.view(PERSON).hand) > 3
        )

    page.open(save(folder, first_match(two_majors, "tarto-2")))
    before = len(own_moves(folder))
    card = page.all('#hand [aria-disabled="false"]')[1]
    box, now = card.rect, time.time()
    for count in (1, 2):
        click = {"x": box["x"] + 9, "y": box["y"] + 50, "button": "left", "clickCount": count}
        click["timestamp"] = now + 0.2 * (count - 1)
        for kind in ("mousePressed", "mouseReleased"):
            page.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, **click})
        page.settle()
    assert len(own_moves(folder)) == before + 1
    page.press(Keys.ARROW_RIGHT)
    now = time.time()
    for pressed in (now, now + 0.2):  # The second arrives once the page awaits a move again.
        enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": pressed}
        for kind in ("keyDown", "keyUp"):
            page.browser.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": kind, **enter})
        page.settle()
    assert len(own_moves(folder)) == before + 2


def test_a_card_to_call_is_shown_on_its_button_and_then_by_the_contract(page, folder):
    page.open(save(folder, started("french-5", [*GARDE, "pass"])))
    assert len(page.all("#choices .face")) == 4
    fits_both_widths(page, "french-5-call")
    page.click('[data-move="call HK"]')
    assert page.all("#terms .face")
    fits_both_widths(page, "french-5-discard")


def test_on_a_phone_a_card_takes_a_second_tap(page, folder):
    page.open(save(folder, started(moves=TO_LEAD)), PHONE)
    first, second = page.playable()[:2]
    page.tap(first)
    page.tap(second)
    page.settle()
    assert own_moves(folder)[-1] == "no-slam"
    page.tap(second)
    page.settle()
    assert own_moves(folder)[-1] == second


def test_in_tarto_a_card_goes_on_a_stack_only_when_confirmed(page, folder):
    def may_stack(match):
        return match.turn == PERSON and str(match.legal_moves()[0]).startswith("stack")

    match = first_match(may_stack, "tarto-2")
    move = match.legal_moves()[0]
    page.open(save(folder, match))
    page.tap(move.card)
    page.settle()
    assert saved(folder) == match
    assert "stack" in page.text(f'[data-move="{move}"]')
    page.click(f'#stacks [data-card="{move.onto}"]')
    assert own_moves(folder)[-1] == str(move)


def test_the_keyboard_plays_and_keeps_a_visible_focus(page, folder):
    page.open(save(folder, started(moves=TO_LEAD)))
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    card = page.cards(":focus")[0]
    assert card == page.cards("button")[1]
    assert page.all(f'.card.focused[data-face="{card}"]')
    page.press(Keys.SPACE)
    assert own_moves(folder)[-1] == card
    assert page.cards(":focus")[0] in page.playable()
    assert "won trick 1" in page.text("#spoken")
    assert page.texts("#spoken p")[-1] == page.text("#prompt")
    assert page.press("l") == "seen"
    assert len(page.all(".trick img")) == 4
    page.press(Keys.ESCAPE)
    assert page.cards(":focus")
    page.press(Keys.ESCAPE, Keys.ENTER)  # With no card in focus, the computer chooses.
    assert len(page.cards("button")) == 16
    page.press("u")
    assert len(page.cards("button")) == 17


def test_a_bots_dog_stays_until_the_player_goes_on(page, folder):
    match = started(moves=["garde", "pass", "pass"], first_dealer=PERSON)
    page.open(save(folder, match))
    assert page.click('[data-move="pass"]') == "look"
    assert page.settle() == "look"
    assert len(page.all(".card[data-face]:not(.held)")) == 6
    assert page.click("#proceed") == "turn"


def test_a_claim_is_offered_and_ends_the_deal(page, folder):
    page.open(save(folder, first_match(may_claim, "scarto")))
    assert page.click("#claim") == "result"


def test_the_end_has_a_review_a_winner_and_a_new_game(page, folder):
    match = played_until(started("troggu-8"), lambda _: False)
    assert page.open(save(folder, match)) == "result"
    page.click("#review")
    page.until(lambda: page.all('#dialog [aria-busy="false"]'))
    page.click("#back")
    assert page.click("#next") == "winner"
    assert match.winners[0] in page.text(".podium .first")
    page.all("#again")[0].click()
    page.until(lambda: GAME not in page.browser.current_url)
    page.settle()
    assert page.text("#title") == "Troggu for 8"


def test_a_stale_tab_catches_up(page, folder):
    page.open(save(folder, started(moves=TO_LEAD)))
    stale, old = page.playable(), page.browser.current_window_handle
    page.browser.switch_to.new_window("tab")
    page.open(GAME)
    page.tap(stale[0])
    page.settle()
    hand, match = page.cards("button"), saved(folder)
    page.browser.close()
    page.browser.switch_to.window(old)
    page.until(lambda: page.cards("button") == hand)
    assert saved(folder) == match


def test_a_move_from_a_stale_window_is_not_made(page, folder):
    page.open(save(folder, started(moves=TO_LEAD)))
    first, second = page.playable()[:2]
    match = played_until(started(moves=[*TO_LEAD, first]), lambda match: match.turn == PERSON)
    save(folder, match)
    page.tap(second)
    page.settle()
    assert "moved on" in page.text("#notice")
    assert saved(folder) == match
    assert set(page.cards("button")) == set(map(str, match.view(PERSON).hand))


@contextlib.contextmanager
def readmes_command(folder, port):
    command = [sys.executable, "examples/table/server.py", "--folder", folder, "--port", str(port)]
    library = str(Path(tarot.__file__).parents[1])
    plain = os.environ | {"PYTHONSAFEPATH": "", "PYTHONPATH": library}
    with subprocess.Popen(command, cwd=ROOT, env=plain, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield
        finally:
            server.kill()


def test_a_reload_and_a_restart_lose_nothing(page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    page = Page(page.browser, f"http://127.0.0.1:{port}")
    with readmes_command(tmp_path, port):
        page.open(save(tmp_path, started(moves=TO_LEAD)))
        page.tap(page.playable()[0])
        page.settle()
        log = page.text("#log")
        page.browser.refresh()
        page.settle()
        assert page.text("#log") == log
    page.tap(page.playable()[0])
    assert "does not answer" in page.until(lambda: page.text("#notice"))
    with readmes_command(tmp_path, port):
        assert page.settle() == "turn"
        assert (page.text("#log"), page.text("#notice")) == (log, "")


def test_a_card_glides_to_the_trick_and_then_to_the_winner(page, folder):
    page.open(save(folder, started(moves=TO_LEAD)), pace="fast")
    card = page.playable()[0]
    follow = """const card = document.querySelector(`[data-face="${arguments[0]}"]`);
        window.stops = [];
        card.ontransitionrun = event => event.propertyName === "transform" && event.target === card
            && stops.push(card.style.transform.match(/[\\d.]+/g).slice(0, 2).map(Number));"""
    page.js(follow, card)
    page.tap(card)
    page.settle()
    *_, in_trick, last = page.js("return stops")
    winner = saved(folder).state.tricks[0].winner
    stage, seat = page.all("#cards")[0].rect, page.all(".avatar")[winner].rect
    assert in_trick[0] == pytest.approx(stage["width"] / 2, abs=1)
    assert last == pytest.approx([seat["x"] - stage["x"] + 27, seat["y"] - stage["y"] + 27], abs=20)


def test_a_bots_handful_stays_until_the_player_goes_on(page, folder):
    def may_show(match):
        return match.turn == "Ada" and "handful simple" in map(str, match.legal_moves())

    match = played_until(started("french-5", ["garde-sans"], seed=129), may_show)
    match = match.play(match.rules.parse_move("handful simple"), by="Ada")
    assert page.open(save(folder, match), PHONE) == "shown"
    assert len(page.all("#dialog .face")) == 8
    fits_both_widths(page, "french-5-handful")
    assert page.click("#go-on") == "turn"


def test_cards_glide_unless_motion_is_reduced(page, folder):
    page.open(save(folder, started()), pace="normal")
    duration = "return getComputedStyle(document.querySelector('.card')).transitionDuration"
    assert page.js(duration).startswith("0.38s")
    reduced = [{"name": "prefers-reduced-motion", "value": "reduce"}]
    page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": reduced})
    try:
        assert page.js(duration) == "0s"
    finally:
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_in_french_no_english_is_left(page, folder):
    everything = """return [document.body.innerText, ...[...document.querySelectorAll("*")].map(
        each => [each.ariaLabel, each.title, each.alt, each.placeholder].join(" "))].join(" ")"""
    english = r"\b(the|of|and|your?|with|to|is|card|deal|trick|play|pass|won)s?\b"
    ours = [each.id for each in catalogue.read("fr", "table") if each.id and each.id != each.string]

    def look(_moment):
        text = page.js(everything).replace("English", "")
        assert not re.findall(english, text, re.IGNORECASE), text
        assert not [each for each in ours if f" {each} " in text]

    page.open(language="fr")
    look("lobby")
    page.open(f"{save(folder, started('french-5'))}/0", language="fr")
    for tool in ("guide", "settings", "scores"):
        look(page.click(f"#{tool}"))
        page.click("#close")
    page.play_deal(look)
    look(page.click("#next"))
