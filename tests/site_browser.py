"""Reads the built site in Chromium, as on a phone: site_browser.py FOLDER CHECK...

The checks are named in main(). It prints what is wrong, and then exits with 1.
"""
import functools
import http.server
import os
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urldefrag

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

CENTRE = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"

# Whether the row that the address names is on the screen, with all its cells, and is marked.
ROW_IS_SHOWN = """
const row = document.querySelector("tr:target");
const colourOf = box => getComputedStyle(box).backgroundColor;
return colourOf(row) !== colourOf(row.previousElementSibling) && [...row.cells].every(cell => {
    const box = cell.getBoundingClientRect();
    return cell.contains(document.elementFromPoint(box.right - 2, box.top + 2));
});"""

# What a learner may search for, and the days that teach it.
TOPICS = {"local memory": "3", "barrier": "3", "barriers": "3", "coalescing": "2", "coalesce": "23",
          "race": "34", "data race": "34", "atomic": "4", "atomics": "4", "warp": "2",
          "warp divergence": "24", "profiling": "5", "bank conflicts": "3", "occupancy": "3",
          "work-group": "2", "Work Groups": "2", "reduction": "4", "roofline": "5", "halo": "5",
          "tiling": "3", "kernel": "1", "clCreateBuffer": "1", "__local": "3"}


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


def script_errors(browser: Chrome) -> list[str]:
    """The browser names any script that failed, and any file that it could not get."""
    return [entry["message"] for entry in browser.get_log("browser")
            if "favicon.ico" not in entry["message"]]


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
    yield from script_errors(browser)
    print(f"Followed {len(links)} links on {len(visited)} pages.")


def search_box(browser: Chrome, base: str) -> Iterator[str]:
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


def search(browser: Chrome, base: str, query: str) -> list[str]:
    """Returns the addresses of the results, best first."""
    browser.get(f"{base}search.html?q={quote(query)}")
    WebDriverWait(browser, 30, 0.1).until(
        lambda _: browser.find_element(By.CLASS_NAME, "search-summary").text)
    links = browser.execute_script(
        "return [...document.querySelectorAll('.search a')].map(link => link.href)")
    return [link.removeprefix(base) for link in links]


def search_topics(browser: Chrome, base: str) -> Iterator[str]:
    for query, days in TOPICS.items():
        first = search(browser, base, query)[0]
        if not re.match(rf"day0[{days}]_\w+/index.html", first):
            yield f"a search for {query} leads with {first}"
    for name in ("saxpy", "histogram", "matmul_tiled"):
        first = search(browser, base, name)[0]
        if f"_{name}/index.html" not in first:
            yield f"a search for the exercise {name} leads with {first}"


def search_errors(browser: Chrome, base: str) -> Iterator[str]:
    group_size = "CL_INVALID_WORK_GROUP_SIZE"
    for query, anchor in (("-5", "CL_OUT_OF_RESOURCES"), ("cl_invalid_kernel", "CL_INVALID_KERNEL"),
                          ("-9999", "error-9999"), ("-54", group_size), ("54", group_size),
                          ("error -54", group_size), (group_size, group_size),
                          ("invalid work group size", group_size),
                          (f"{group_size} (-54)", group_size)):
        if (first := search(browser, base, query)[:1]) != [f"docs/errors.html#{anchor}"]:
            yield f"a search for {query} leads with {first}"
            return
    browser.find_element(By.CSS_SELECTOR, ".search a").click()
    WebDriverWait(browser, 10, 0.1).until(lambda _: browser.execute_script(ROW_IS_SHOWN),
                                          "the error's row is not shown, whole and marked")


def search_folded(browser: Chrome, base: str) -> Iterator[str]:
    """Each query is in the visible line just above something that is folded."""
    for page, query in (("exercises/day02/01_vector_add/index.html", "vector_add hints"),
                        ("day03_matmul/index.html", "naive 64x80x48"),
                        ("projects/cnn/index.html", "spoiler")):
        browser.get(base + page)
        folded = browser.execute_script(
            "return [...document.querySelectorAll('summary + *')].map(text => text.textContent)")
        if not folded:
            yield f"{page}: this test finds nothing folded there"
        search(browser, base, query)
        excerpt = WebDriverWait(browser, 30, 0.1).until(
            lambda _: browser.find_element(By.CSS_SELECTOR, f'.search a[href="{page}"] + p').text)
        if any(" ".join(text.split()[:3]) in excerpt for text in folded):
            yield f"{page}: an excerpt gives away what is folded: {excerpt}"
    if any("day03" in link for link in search(browser, base, "always test three crashed")):
        yield "a search finds a page by words that are only in its folded answers"


def search_marks(browser: Chrome, base: str) -> Iterator[str]:
    """These words are also in the titles of Furo's icons."""
    for query in ("light", "mode"):
        browser.get(base + search(browser, base, query)[0])
        browser.execute_async_script("setTimeout(arguments[0], 200)")
        yield from script_errors(browser)
        if not browser.find_elements(By.CSS_SELECTOR, "article .highlighted"):
            yield f"after a search for {query}, the next page marks nothing"


def tap_figure(browser: Chrome, base: str) -> Iterator[str]:
    def width() -> int:
        return int(browser.execute_script("""return visualViewport.scale *
            document.querySelector('article img, svg:root').getBoundingClientRect().width"""))

    browser.get(base + "day03_matmul/index.html")
    figure = browser.find_element(By.CSS_SELECTOR, "article img")
    browser.execute_script(CENTRE, figure)
    small = width()
    figure.click()
    if width() < 2 * small:
        yield f"a tap takes a figure from {small} to {width()} pixels"
        return
    if browser.execute_script(WIDTH + "return widthOf(document)") > PHONE:
        yield "an enlarged figure widens the page"
    figure.click()
    if width() != small:
        yield "a second tap does not shrink the figure again"


def scroll_table(browser: Chrome, base: str) -> Iterator[str]:
    """A table's right edge must look different while there is more beyond it."""
    def edge() -> str:
        clip = browser.execute_script("""const box = arguments[0].getBoundingClientRect();
            return {x: box.right - 8, y: box.top + scrollY, width: 8, height: 40, scale: 1}""", box)
        return str(browser.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip})["data"])

    browser.get(base + "exercises/index.html")
    box = browser.execute_script("""return [...document.querySelectorAll('.table-wrapper')]
        .find(box => box.scrollWidth > box.clientWidth + 50)""")
    browser.execute_script(CENTRE, box)
    browser.execute_script("arguments[0].firstElementChild.style.visibility = 'hidden'", box)
    before = edge()
    browser.execute_script("arguments[0].scrollLeft = 9999", box)
    if edge() == before:
        yield "nothing shows that a table goes on to the right"


def read_pages(browser: Chrome, base: str) -> Iterator[str]:
    def colours() -> set[str]:
        return {browser.find_element(By.CSS_SELECTOR, selector).value_of_css_property("color")
                for selector in ("article p", ".tok-keyword", "pre .c1")}

    browser.get(base + "exercises/day02/01_vector_add/index.html")
    hint = browser.find_element(By.CSS_SELECTOR, "details p")
    was_shown = hint.is_displayed()
    browser.find_element(By.TAG_NAME, "summary").send_keys(" ")
    if was_shown or not hint.is_displayed():
        yield "a hint is not folded away until it is clicked"

    light = colours()
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
        "features": [{"name": "prefers-color-scheme", "value": "dark"}]})
    if colours() & light:
        yield "the system's dark mode leaves the text or the code as it was"
    browser.find_element(By.CSS_SELECTOR, "header .theme-toggle").click()
    if colours() != light:
        yield "the button does not bring back the light mode"

    browser.get(base + "day02_matvec/index.html")
    for keywords in ("pre .k", ".tok-keyword"):  # in a listing, and in an editor
        words = browser.find_elements(By.CSS_SELECTOR, keywords)
        if "__kernel" not in [word.get_attribute("textContent") for word in words]:
            yield f"__kernel is not set as a keyword, by {keywords}"

    browser.get(base + "day03_matmul/xray/index.html")
    browser.find_element(By.LINK_TEXT, "tiled").click()
    if "3_tiled.cl" not in browser.find_element(By.ID, "kernel").text:
        yield "xray's page of the tiled rung opens on another kernel"


def follow_rungs(browser: Chrome, base: str) -> Iterator[str]:
    browser.get(base + "day03_matmul/index.html")
    for number, rung in enumerate(("naive", "coalesced", "tiled", "registers"), 1):
        link = f'#rung-{number}-{rung} a[href="xray/{rung}.html"]'
        if not browser.find_elements(By.CSS_SELECTOR, link):
            yield f"day 3's section on rung {number} does not link to xray's page"


def main() -> int:
    site = Path(sys.argv[1]).resolve()
    # Below the server's root, as on GitHub Pages.
    handler = functools.partial(QuietHandler, directory=str(site.parent))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    base = f"http://127.0.0.1:{server.server_port}/{site.name}/"
    with start_browser() as browser:
        checks = {"crawl": crawl(browser, site, base),
                  "box": search_box(browser, site.as_uri() + "/"),
                  "topics": search_topics(browser, base),
                  "errors": search_errors(browser, base),
                  "folded": search_folded(browser, base),
                  "marks": search_marks(browser, base),
                  "figure": tap_figure(browser, base),
                  "table": scroll_table(browser, base),
                  "pages": read_pages(browser, base),
                  "rungs": follow_rungs(browser, base)}
        problems = [problem for name in sys.argv[2:] for problem in checks[name]]
    for problem in dict.fromkeys(problems):
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
