"""Uses a seat's page as a person would."""

import math
from random import Random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..helpers import PATIENCE

expect.set_options(timeout=1000 * PATIENCE)
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
ON_ITS_SIDE = {"width": 760, "height": 390}


def sit(new_page, link, clock="running", **settings):
    """With a running clock it shows no scenes. With a stopped one, each stays until told."""
    page = new_page(None, **settings)
    if clock == "stopped":
        page.clock.install(time=0)
        page.clock.pause_at(3600)
    else:
        page.add_init_script("""localStorage.speed = '"off"'""")
    if link:
        page.goto(link)
    return page


def play_until(server, links, is_done):
    """Makes random moves for every seat, with no browser. `is_done` gets the table with its log."""
    rng = Random(1)
    while not is_done((news := server.news(links[-1]))["table"] | {"log": news["log"]["lines"]}):
        server.move(links[server.asked(links)], rng)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def catch_up(page, server, link):
    """Waits until the page shows the server's position, and gives that."""
    position = server.news(link)
    expect(page.locator("body")).to_have_attribute("data-version", position["version"])
    return position


def tap(choice):
    """Near its corner, which shows even where cards overlap. Waits for the server's answer."""
    with choice.page.expect_response(lambda r: r.url.endswith(("/select", "/play"))) as answer:
        choice.click(position={"x": 9, "y": 14})
    expect(choice.page.locator('[aria-busy="true"]')).to_have_count(0)
    assert answer.value.ok
    return answer.value.url.endswith("/play")


def make_any_move(page, rng):
    while True:
        expect(page.locator("#prompt.yours")).to_be_visible()
        choices = page.locator('.marked, .answer, .value[aria-pressed="false"]')
        choices = choices if choices.count() else page.locator('.place:not([aria-pressed="true"])')
        if tap(choices.nth(rng.randrange(choices.count()))):
            return


def out_of_sight(page):
    """The parts of the table that are cut off by the edge of the felt, or lie on another seat."""
    return page.evaluate("""() => {
      for (const animation of document.getAnimations()) animation.finish();
      const felt = document.getElementById("felt");
      const isInside = (node, frame) => {
        const [a, b] = [node, frame].map((one) => one.getBoundingClientRect());
        return a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2
          && a.bottom < b.bottom + 2;
      };
      const isOnScreen = (node) => {
        const box = node.getBoundingClientRect();
        return box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
      };
      const parts = [...felt.querySelectorAll(".held, .name, .total, .fact, .sum")];
      const controls = [...document.querySelectorAll("#status, #answers, #tools button")];
      return [
        ...parts.filter((node) => !isInside(node, felt)
          || !isInside(node, node.closest(".seat") ?? felt)),
        ...[felt, ...controls].filter((node) => !isOnScreen(node)),
      ].map((node) => node.ariaLabel ?? node.textContent);
    }""")


def serious_faults(page):
    """What axe-core finds."""
    found = Axe().run(page).response["violations"]
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def watch(page):
    """Runs a stopped clock until the table is drawn anew, and gives how many seconds that took."""
    page.evaluate("void (window.drawn = document.getElementById('felt').firstChild)")
    for steps in range(1, 40):
        page.clock.run_for(250)
        if not page.evaluate("drawn.isConnected"):
            return steps / 4
    return math.inf


def go_to(page, showing):
    """Presses Next until the page shows that kind of scene."""
    there, onward = f'body[data-showing="{showing}"]', '#go-on, #tools [data-name="Next"]'
    script = """([there, onward]) => {
      const find = (selector) => document.querySelector(selector);
      while (!find(there) && find(onward)) find(onward).click();
      return Boolean(find(there));
    }"""
    while not page.evaluate(script, [there, onward]):
        page.locator(f"{there}, {onward}").first.wait_for()


def labels(found):
    return found.evaluate_all("all => all.map((node) => node.ariaLabel)")
