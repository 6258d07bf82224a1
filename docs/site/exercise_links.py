"""Links the name of an exercise in a table to its page.

A kernel may have the same name, so the table has to be about exercises: either its page is, or the
heading of the name's column says so.
"""
from docutils import nodes
from sphinx.application import Sphinx

import tasks
from links import ROOT

PAGES_ABOUT_EXERCISES = ("exercises/", "docs/teaching", "docs/grading", "docs/writing-exercises")
TASKS = {tasks.name_of(task.parent): f"/{task.relative_to(ROOT)}"
         for task in ROOT.glob("exercises/*/*/task.md")}


def link_cell(cell: nodes.Element) -> None:
    for code in list(cell.findall(nodes.literal)):
        if code.astext() in TASKS and not isinstance(code.parent, nodes.reference):
            link = nodes.reference("", "", code.deepcopy(), refuri=TASKS[code.astext()])
            code.parent.replace(code, link)


def link_exercises(app: Sphinx, document: nodes.document) -> None:
    is_about_exercises = app.env.docname.startswith(PAGES_ABOUT_EXERCISES)
    for table in document.findall(nodes.table):
        headings, *rows = table.findall(nodes.row)
        for row in rows:
            for heading, cell in zip(headings.children, row.children):
                if is_about_exercises or "exercise" in heading.astext().lower():
                    link_cell(cell)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_exercises, priority=50)  # before links.py rewrites the links
