"""What a player feels: a tap on HP and a cold sheet on a slow phone, and a step of the map's zoom."""

import statistics
from typing import Any

from playwright.sync_api import Browser, Page

from scripts.benchmarks.tables import PASSWORD, databases, demo_table
from scripts.chromium import chromium
from scripts.server import Site

REPEATS = 15
SLOWER = 4
ROUND_TRIP = 60  # ms
PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "device_scale_factor": 2}
LAPTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}

# Each ends in the task after the frame that shows it.
TAP = """async (way) => {
  const hp = () => document.querySelector("#vitals").textContent;
  const [before, began] = [hp(), performance.now()];
  document.querySelector(`.stepper button[value=${way}]`).click();
  do await new Promise(requestAnimationFrame); while (hp() === before);
  await new Promise(setTimeout);
  return performance.now() - began;
}"""
ZOOM = """async (way) => {
  const frame = async () => { await new Promise(requestAnimationFrame); await new Promise(setTimeout); };
  const [svg, world] = ["map-svg", "map-world"].map((id) => document.getElementById(id));
  const unit = () => svg.style.getPropertyValue("--unit");
  const [moved, sharp, began] = [world.style.transform, unit(), performance.now()];
  document.querySelector(`[data-map=${way}]`).click();
  do await frame(); while (world.style.transform === moved);
  const shown = performance.now() - began;
  while (unit() === sharp) await frame();
  await frame();
  return [shown, performance.now() - began];
}"""


def run() -> None:
    print(f"Median of {REPEATS}. The phone's CPU is slowed {SLOWER} times, and a round trip takes {ROUND_TRIP} ms.")
    with chromium() as browser:
        for database, url in databases():
            with demo_table(url) as (site, _):
                print(f"{database}: a tap on HP {_tap(browser, site):.0f} ms")
                if not url:
                    print(f"  a cold sheet {_cold(browser, site) / 1000:.0f} KB")
                    shown, sharp = _zoom(browser, site)
                    print(f"  a step of zoom on the referee's map, not slowed: shown {shown:.0f} ms, sharp {sharp:.0f}")


def _signed_in(browser: Browser, site: Site, name: str, device: dict[str, Any]) -> Page:
    page = browser.new_page(**device)
    page.goto(f"{site.url}/accounts/login/?next=/?resume")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("**/c/**")
    return page


def _sheet(browser: Browser, site: Site) -> Page:
    page = _signed_in(browser, site, "player", PHONE)
    page.get_by_role("navigation").get_by_role("link", name="Sheet").click()
    page.wait_for_url("**/heroes/*/")
    return page


def _tap(browser: Browser, site: Site) -> float:
    with _sheet(browser, site) as page:
        tools = page.context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        tools.send("Network.enable")
        line = {"offline": False, "latency": ROUND_TRIP, "downloadThroughput": -1, "uploadThroughput": -1}
        tools.send("Network.emulateNetworkConditions", line)
        times: list[float] = []
        for count in range(REPEATS):
            page.wait_for_timeout(500)
            times.append(page.evaluate(TAP, "regain" if count % 2 else "lose"))
    return statistics.median(times)


def _cold(browser: Browser, site: Site) -> int:
    """Bytes, as sent."""
    with _sheet(browser, site) as warm, browser.new_page(storage_state=warm.context.storage_state(), **PHONE) as page:
        asked: list[Any] = []
        page.on("requestfinished", lambda request: asked.append(request))
        page.goto(warm.url)
        page.wait_for_timeout(1000)
        return sum(request.sizes()["responseBodySize"] for request in asked)


def _zoom(browser: Browser, site: Site) -> tuple[float, float]:
    with _signed_in(browser, site, "referee", LAPTOP) as page:
        page.goto(f"{site.url}/c/{page.url.split('/')[4]}/voyage/")
        times = []
        for count in range(REPEATS):
            page.wait_for_timeout(500)
            times.append(page.evaluate(ZOOM, "in" if count // 3 % 2 else "out"))
    shown, sharp = zip(*times, strict=True)
    return statistics.median(shown), statistics.median(sharp)
