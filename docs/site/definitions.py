"""Tells Sphinx's search where an error code is explained, and where a lesson defines a term.

Sphinx's index knows only which pages have a word, and its search ignores numbers. But it also
looks through the objects of each domain, and leads to their anchors. scorer.js ranks them.
"""
import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment

Definition = tuple[str, str, str]  # its name, its type and its anchor


def anchor_errors(document: nodes.document) -> Iterator[Definition]:
    """A row's anchor is the error's name, or "error-9999" for a code that has none."""
    for body in document.findall(nodes.tbody):
        for row in body.findall(nodes.row):
            code, name = row[0].astext(), row[1].astext()
            anchor = name if name.isidentifier() else f"error{code}"
            row["ids"].append(anchor)
            row["classes"].append("error-code")
            yield f"{name} ({code})", "error", anchor


def anchor_terms(document: nodes.document) -> Iterator[Definition]:
    """A lesson sets a term in bold where it defines it. Longer bold text is advice."""
    seen = set()
    for bold in document.findall(nodes.strong):
        words = bold.astext().split()
        term, anchor = " ".join(words), "-".join(["term", *words]).lower()
        if len(words) <= 3 and re.fullmatch(r"\w[\w/ -]*", term) and anchor not in seen:
            seen.add(anchor)
            bold["ids"].append(anchor)
            yield term, "term", anchor


class CourseDomain(Domain):
    name = "course"
    object_types = {"error": ObjType("error"), "term": ObjType("term")}
    initial_data = {"pages": {}}

    def process_doc(self, env: BuildEnvironment, page: str, document: nodes.document) -> None:
        if page == "docs/errors":
            self.data["pages"][page] = list(anchor_errors(document))
        elif re.match(r"day\d|projects/", page):
            self.data["pages"][page] = list(anchor_terms(document))

    def clear_doc(self, page: str) -> None:
        self.data["pages"].pop(page, None)

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for page, definitions in self.data["pages"].items():
            for name, kind, anchor in definitions:
                yield name, name, kind, page, anchor, 1

    def get_type_name(self, type: ObjType, primary: bool = False) -> str:
        return type.lname


def setup(app: Sphinx) -> None:
    app.add_domain(CourseDomain)
