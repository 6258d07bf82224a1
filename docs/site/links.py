"""Makes links that were written for GitHub work in the site.

A link to a page goes to that page, and a heading has the anchor that GitHub gives it. A source file
or a folder that is linked to gets a page of its own. The text that gather.py adds can also link to
what only the site has, as `site:PATH`.

This is also the course's link checker. A link to a missing file, heading or line is a warning,
which fails the build. Links to the web are not checked.
"""
import html
import os
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = {".c": "c", ".h": "c", ".cl": "c", ".cpp": "cpp", ".cu": "cuda", ".sh": "sh",
             ".ini": "ini", ".mk": "make", ".py": "python", ".json": "json"}
SHOWN_BY_BROWSER = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".html"}

linked: set[Path] = set()  # the files and folders to publish, from ROOT
anchored: list[tuple[str, str, str]] = []  # each link with an anchor: its page, itself, its target


def warn(page: str, link: str, problem: str) -> None:
    logging.getLogger(__name__).warning("%s: %s", link, problem, location=page)


def is_answer(path: Path) -> bool:
    return path.parts[:1] == ("exercises",) and bool(
        path.stem in ("solution", "key") or {"right", "wrong"} & set(path.parts))


def page_of(app: Sphinx, path: Path) -> str | None:
    """The name of the written page that stands for a file or folder, if there is one."""
    if path.name in ("README.md", "task.md", "hints.md"):
        path = path.parent
    name = str(path.with_suffix("") if path.suffix == ".md" else path / "index")
    return name if name in app.env.found_docs else None


def address(app: Sphinx, page: str, link: str) -> str:
    """Where a link on a page leads in the site."""
    parts = urlsplit(link)
    folder = Path(page).parent
    if parts.scheme == "site":
        return os.path.relpath(parts.path, folder)
    if parts.scheme:
        return link
    if not parts.path:
        anchored.append((page, link, f"{page}.html"))
        return link
    path = Path(os.path.normpath(folder / unquote(parts.path)).lstrip("/"))  # "/" is the root
    if not (ROOT / path).exists() or ".." in path.parts or is_answer(path):
        warn(page, link,
             "the site shows no answers" if is_answer(path) else "the course has no such file")
        return link
    if name := page_of(app, path):
        target = f"{name}.html"
    else:
        linked.add(path)
        target = (f"{path}/index.html" if (ROOT / path).is_dir()
                  else str(path) if path.suffix in SHOWN_BY_BROWSER else f"{path}.html")
    if parts.fragment:
        anchored.append((page, link, target))
    return quote(os.path.relpath(target, folder)) + (f"#{parts.fragment}" if parts.fragment else "")


def name_headings(document: nodes.document) -> None:
    seen: list[str] = []
    for section in document.findall(nodes.section):
        slug = re.sub(r"[^\w -]", "", section[0].astext().lower()).replace(" ", "-")
        section["ids"] = [f"{slug}-{seen.count(slug)}" if slug in seen else slug]
        seen.append(slug)


def mend_page(app: Sphinx, document: nodes.document) -> None:
    lead = partial(address, app, app.env.docname)
    name_headings(document)
    for link in document.findall(nodes.reference):
        link["refuri"] = lead(link["refuri"])
    for raw in document.findall(nodes.raw):
        raw[:] = [nodes.Text(re.sub(r'\b(href|src|srcset)="([^"]*)"',
                                    lambda found: f'{found[1]}="{lead(found[2])}"', raw.astext()))]
    # A tap on a figure ticks its box, and course.css then shows it at its full size.
    for image in list(document.findall(nodes.image)):
        source = html.escape(lead(image["uri"]))
        tag = f'<img src="{source}" alt="{html.escape(image.get("alt", ""))}">'
        if not isinstance(image.parent, nodes.reference):
            box = '<input type="checkbox" aria-label="Enlarge the figure">'
            tag = f'<label class="zoom">{box}<span>{tag}</span></label>'
        image.replace_self(nodes.raw("", tag, format="html"))


def folder_body(app: Sphinx, page: str, folder: Path) -> str:
    names = sorted(entry.name + "/" * entry.is_dir() for entry in (ROOT / folder).iterdir()
                   if entry.name[0] != "." and not is_answer(folder / entry.name))
    return "<ul>" + "".join(f'<li><a href="{address(app, page, quote(name))}">'
                            f"{html.escape(name)}</a></li>" for name in names) + "</ul>"


def file_body(app: Sphinx, path: Path) -> str:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    body = f'<p><a href="{quote(path.name)}" download>Download this file</a></p>'
    data = (ROOT / path).read_bytes()
    if b"\0" in data:
        return body
    code: str = app.builder.highlighter.highlight_block(
        data.decode(errors="replace"), LANGUAGES.get(path.suffix, "text"), force=True,
        linenos="inline", linespans="L")
    return body + '<div class="highlight-source">' + code.replace('id="L-', 'id="L') + "</div>"


def source_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    done: set[Path] = set()
    while linked - done:  # a folder's page links to more
        path = min(linked - done)
        done.add(path)
        if (ROOT / path).is_dir():
            page = f"{path}/index"
            body = folder_body(app, page, path)
        else:
            Path(app.outdir, path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / path, Path(app.outdir, path))
            if path.suffix in SHOWN_BY_BROWSER:
                continue
            page, body = str(path), file_body(app, path)
        title = html.escape(str(path))
        yield page, {"title": title, "body": f"<h1>{title}</h1>{body}"}, "page.html"


def check_anchors(app: Sphinx, error: Exception | None) -> None:
    """Looks for each anchor in the finished page that its link leads to."""
    if error is not None:
        return
    for page, link, target in anchored:
        anchor = unquote(urlsplit(link).fragment)
        text = Path(app.outdir, target).read_text("utf-8", errors="replace")
        if anchor and f' id="{anchor}"' not in text:
            warn(page, link, "there is no such heading or line")
            app.statuscode = 1  # Sphinx has counted its warnings already


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mend_page, priority=100)  # before Sphinx notes headings and images
    app.connect("html-collect-pages", source_pages)
    app.connect("build-finished", check_anchors)
