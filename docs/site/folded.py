"""Keeps hints and answers out of the search: out of its index, and out of its excerpts."""
from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx


class folded(nodes.comment):  # type: ignore[misc]  # the nodes of docutils have no types
    """What a <details> holds. It is written as usual, but Sphinx does not index a comment."""


def has_tag(node: nodes.Node, tag: str) -> bool:
    return isinstance(node, nodes.raw) and tag in node.astext()


def wrap_folded(app: Sphinx, document: nodes.document) -> None:
    """MyST leaves the two tags as raw HTML, and what is between them as their siblings."""
    for start in list(document.findall(nodes.raw)):
        if has_tag(start, "<details") and not has_tag(start, "</details>"):
            parent, first = start.parent, start.parent.index(start) + 1
            inside = list(takewhile(lambda node: not has_tag(node, "</details>"), parent[first:]))
            parent[first:first + len(inside)] = [folded("", "", *inside)]


def write_nothing(writer: object, node: folded) -> None:
    pass


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any],
               document: object) -> None:
    if page == "search":
        app.add_js_file("excerpts.js", loading_method="defer")  # so it runs after Sphinx's own


def setup(app: Sphinx) -> None:
    app.add_node(folded, html=(write_nothing, write_nothing))
    app.connect("doctree-read", wrap_folded)
    app.connect("html-page-context", add_script)
