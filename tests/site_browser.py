"""Reads the built site in Chromium, as on a phone: site_browser.py FOLDER.

It follows every link from the front page, prints what is wrong, and then exits with 1.
"""
import functools
import http.server
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urldefrag

from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PHONE = 360  # CSS pixels
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--disable-ipc-flooding-protection",  # or it ignores a frame that loads pages this fast
         "--disable-features=RenderDocument"]  # the frame is used again, which is faster

# Furo lets the text scroll inside the page, so the page's own width would show nothing.
WIDTH = """
const widthOf = page => Math.max(...[...page.querySelectorAll("html, body, .content, article")]
    .map(box => box.getBoundingClientRect().left + box.scrollWidth));
"""

# Loads a page in a frame, which costs far less than a visit. What is folded away must fit too.
SURVEY = WIDTH + """
const [url, width, done] = arguments;
const frame = document.querySelector("iframe") ?? document.createElement("iframe");
frame.style = `width: ${width}px; height: 740px; border: 0; visibility: hidden`;
frame.scrolling = "no";
frame.onload = () => {
    const all = selector => [...frame.contentDocument.querySelectorAll(selector)];
    all("details").forEach(details => details.open = true);
    done({
        width: widthOf(frame.contentDocument),
        links: all("a[href]").map(link => link.href),
    });
};
frame.src = url;
if (!frame.isConnected)
    document.body.replaceChildren(frame);"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()


def start_browser() -> Chrome:
    options = ChromeOptions()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    browser = Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"),
                     options=options)
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": PHONE, "height": 740, "deviceScaleFactor": 1, "mobile": True})
    return browser


def crawl(browser: Chrome, site: Path, base: str) -> Iterator[str]:
    def file_of(url: str) -> Path:
        return site / unquote(urldefrag(url).url.removeprefix(base))

    browser.get(base + "search.html")
    links = {base + "index.html": "the start"}  # each with a page that has it
    visited: set[Path] = set()
    while waiting := {urldefrag(link).url for link in links if file_of(link).suffix == ".html"
                      and file_of(link).is_file() and file_of(link) not in visited}:
        for url in sorted(waiting):
            found, page = browser.execute_async_script(SURVEY, url, PHONE), url.removeprefix(base)
            visited.add(file_of(url))
            if found["width"] > PHONE:
                yield f"{page}: scrolls sideways, being {found['width']} pixels wide"
            links |= {link: page for link in found["links"] if "://127.0.0.1" in link}

    browser.execute_async_script(SURVEY, base + "index.html", PHONE)
    browser.execute_script("frames[0].document.querySelector('article p').style.width = '370px'")
    if browser.execute_script(WIDTH + "return widthOf(frames[0].document)") <= PHONE:
        yield "this test misses a paragraph that is too wide"

    for link, page in links.items():
        if not file_of(link).is_file():
            yield f"{page}: dead link to {link}"
    for file in sorted(set(site.rglob("*.html")) - visited - {site / "search.html"}):
        yield f"{file}: no link leads there"
    # Here the browser names any script that failed, and any file that it could not get.
    for entry in browser.get_log("browser"):
        if "favicon.ico" not in entry["message"]:
            yield entry["message"]
    print(f"Followed {len(links)} links on {len(visited)} pages.")


def search(browser: Chrome, base: str) -> Iterator[str]:
    for word, page in (("clSVMAlloc", "docs/beyond.html"),
                       ("saxpy", "exercises/day02/02_saxpy/index.html")):
        browser.get(base + "index.html")
        browser.find_element(By.CSS_SELECTOR, ".nav-overlay-icon").click()
        box = browser.find_element(By.NAME, "q")
        WebDriverWait(browser, 30, 0.1).until(lambda _: box.is_displayed())
        box.send_keys(word + "\n")
        WebDriverWait(browser, 30, 0.1).until(
            lambda _: browser.find_elements(By.CSS_SELECTOR, f'.search a[href^="{page}"]'),
            f"a search for {word} does not find {page}")
        if browser.execute_script(WIDTH + "return widthOf(document)") > PHONE:
            yield f"the results for {word} scroll sideways"


def read_pages(browser: Chrome, base: str) -> Iterator[str]:
    def colours() -> set[str]:
        return {browser.find_element(By.CSS_SELECTOR, selector).value_of_css_property("color")
                for selector in ("article p", "pre .k")}

    browser.get(base + "exercises/day02/01_vector_add/index.html")
    hint = browser.find_element(By.CSS_SELECTOR, "details p")
    was_shown = hint.is_displayed()
    browser.find_element(By.TAG_NAME, "summary").send_keys(" ")
    if was_shown or not hint.is_displayed():
        yield "a hint is not folded away until it is clicked"
    if "__kernel" not in [word.text for word in browser.find_elements(By.CSS_SELECTOR, "pre .k")]:
        yield "__kernel is not set as a keyword"

    light = colours()
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
        "features": [{"name": "prefers-color-scheme", "value": "dark"}]})
    if colours() & light:
        yield "the system's dark mode leaves the text or the code as it was"
    browser.find_element(By.CSS_SELECTOR, "header .theme-toggle").click()
    if colours() != light:
        yield "the button does not bring back the light mode"

    browser.get(base + "day03_matmul/xray/index.html")
    browser.find_element(By.LINK_TEXT, "tiled").click()
    if "3_tiled.cl" not in browser.find_element(By.ID, "kernel").text:
        yield "xray's page of the tiled rung opens on another kernel"


def main() -> int:
    site = Path(sys.argv[1]).resolve()
    # Below the server's root, as on GitHub Pages.
    handler = functools.partial(QuietHandler, directory=str(site.parent))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    base = f"http://127.0.0.1:{server.server_port}/{site.name}/"
    with start_browser() as browser:
        problems = [*crawl(browser, site, base), *search(browser, site.as_uri() + "/"),
                    *read_pages(browser, base)]
    for problem in dict.fromkeys(problems):
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
