"""Uses a seat's page as a person would."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .helpers import PATIENCE

expect.set_options(timeout=1000 * PATIENCE)
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
ON_ITS_SIDE = {"width": 760, "height": 390}


def set_speed(page, speed):
    """For the pages that it opens from now on."""
    page.add_init_script(f"localStorage.speed = {json.dumps(json.dumps(speed))}")


def stop_the_clock(page):
    """Each scene then stays until the test moves the clock on, or presses a button."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def catch_up(page, server, link):
    """Waits until the page shows the server's position, and gives that."""
    position = server.state(link)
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
