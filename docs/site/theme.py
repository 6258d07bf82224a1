"""Fits Furo to a site of many pages that must need nothing but itself."""
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

UNUSED_SCRIPTS = re.compile("jquery|underscore|frameworks_compat")  # 350 KB that Sphinx 5 adds

side_bars: dict[str, str] = {}


def lighten_page(app: Sphinx, page: str, template: str, context: dict[str, Any],
                 document: object) -> None:
    """The side bar opens only the branch of this page. All of them would double the build."""
    whole = context["toctree"]
    # Source files are on no branch, so those of one folder can share a side bar.
    key = page if page in app.env.found_docs else f"{Path(page).parent}/"

    def side_bar(**options: object) -> str:
        if key not in side_bars:
            side_bars[key] = whole(**options | {"collapse": True})
        return side_bars[key]

    context["toctree"] = side_bar
    scripts = context["script_files"]  # changed in place, since a later hook may add to it
    scripts[:] = [script for script in scripts if not UNUSED_SCRIPTS.search(script.filename or "")]


def mark_body(app: Sphinx, page: str, template: str, context: dict[str, Any],
              document: object) -> None:
    """After a search, Sphinx marks its words in div.body. Without one it fails on Furo's icons."""
    if "body" in context:
        context["body"] = f'<div class="body">{context["body"]}</div>'


def rewrite(file: Path, pattern: str, replace: Callable[[re.Match[str]], str]) -> None:
    file.write_text(re.sub(pattern, replace, file.read_text("utf-8"), count=1), "utf-8")


def mend_debians_furo(app: Sphinx, error: Exception | None) -> None:
    """Each of these changes nothing in a Furo that does not need it."""
    if error is not None:
        return
    script = Path(app.outdir, "_static/scripts/furo.js")
    style = Path(app.outdir, "_static/styles/furo.css")
    # A plain script cannot import, so the button for dark mode would do nothing.
    rewrite(script, r'import .*Gumshoe from "\./(.*)";',
            lambda found: script.with_name(found[1]).read_text("utf-8"))
    # Only a Debian web server has this address.
    rewrite(style, r"@import url\(/(javascript/.*?)\);",
            lambda found: Path("/usr/share", found[1]).read_text("utf-8"))
    # The system's dark mode would darken the code, but not the page.
    rewrite(style, r'body\[data-theme="dark"\] (\{[^}]*\})',
            lambda found: f"{found[0]} @media (prefers-color-scheme: dark) "
                          f'{{ body:not([data-theme="light"]) {found[1]} }}')


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", lighten_page, priority=100)  # before Furo's own
    app.connect("html-page-context", mark_body)
    app.connect("build-finished", mend_debians_furo)
