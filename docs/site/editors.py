"""Puts places for the editors of tools/web/ into the pages, and their script into those pages.

Each place is a <div class="workbench"> with its settings as JSON. What it holds is for a reader
without JavaScript.
"""
import html
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from files import read

LAUNCHES = Path("docs/playground")
PLAYGROUND = Path("docs/playground.md")
NEEDS_SCRIPT = "This needs JavaScript."


def workbench(kind: str, settings: object, fallback: str, is_wide: bool = False) -> str:
    classes = "workbench wide" if is_wide else "workbench"
    data = html.escape(json.dumps(settings))
    return f'<div class="{classes}" data-{kind}="{data}">\n\n{fallback}\n\n</div>'


def exercise(name: str, starter: Path, signature: str, listing: str) -> str:
    """The editor of a kernel or a quiz. `listing` is the starter in Markdown."""
    folder = starter.parent
    settings: dict[str, object] = {
        "name": name, "path": f"answers/{name}{starter.suffix}", "starter": read(starter)}
    if starter.suffix == ".cl":
        day = re.fullmatch(r"day(\d+)", folder.parent.name)
        settings |= {"kind": "kernel", "program": folder.as_posix(), "signature": signature,
                     "day": int(day[1]) if day else 0}
    else:
        settings |= {"kind": "quiz", "key": read(folder / "key.txt")}
    return workbench("exercise", settings, listing, is_wide=True)


def progress_panel(starters: dict[str, Path]) -> str:
    """`starters` has the starter of each exercise, by its name."""
    catalog = {name + starter.suffix: f"{starter.parent.as_posix()}/index.html"
               for name, starter in starters.items()}
    return workbench("catalog", catalog, NEEDS_SCRIPT) + "\n"


def playground(page: Path, kernel: Path, launch: str) -> str:
    """The playground has a page to itself. In a lesson it is folded away."""
    starter = f"{read(kernel)}\n/* launch\n{read(LAUNCHES / f'{launch}.txt')}*/\n"
    if page == PLAYGROUND:
        settings = {"fileName": "kernel.cl", "path": "playground/kernel.cl", "starter": starter}
        return workbench("playground", settings, NEEDS_SCRIPT, is_wide=True)
    settings = {"fileName": kernel.name, "path": f"playground/{launch}.cl", "starter": starter}
    return (f"<details><summary>Try it here: edit <code>{kernel.name}</code> and run it</summary>\n"
            f'{workbench("playground", settings, NEEDS_SCRIPT)}\n</details>\n')


def add_playgrounds(page: Path, text: str) -> str:
    """Replaces each line <!-- playground KERNEL_FILE LAUNCH -->.

    The kernel's path starts from the page, and LAUNCH is the name of a file in docs/playground/.
    """
    return re.sub(r"^<!-- playground (\S+) (\S+) -->$",
                  lambda found: playground(page, page.parent / found[1], found[2]), text,
                  flags=re.MULTILINE)


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any],
               document: object) -> None:
    if '<div class="workbench' in context.get("body", ""):
        app.add_css_file("web/page.css")
        app.add_js_file("web/page.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_script)
