"""Makes the Markdown page of an exercise: its task, its starter and its hints, but no solution."""
import configparser
import re
from pathlib import Path

import editors
from files import read

COACH_NOTE = "To do this on your own computer:"
HOST_NOTE = ("This is host code, which a browser cannot run. Do it with the coach, "
             "[on your own computer or in a dev container](/docs/setup.md):")


def escaped(text: str) -> str:
    """Markdown that shows the text as it is, except that `this` is set as code."""
    return re.sub(r"(`[^`]+`)|([!-/:-@\[-`{-~])", lambda found: found[1] or "\\" + found[2], text)


def fenced(text: str, language: str) -> str:
    fence = "```" + max(re.findall("`*", text), key=len)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def from_plain_text(text: str) -> str:
    """Prose may flow to the screen's width. What is indented or aligned keeps its shape."""
    blocks: list[tuple[bool, str]] = []
    for block in re.split(r"\n\s*\n", text.strip("\n")):
        has_shape = re.search(r"^\s|\S  +\S|^([-*]|\d+\.) ", block, re.MULTILINE) is not None
        if has_shape and blocks and blocks[-1][0]:
            block = blocks.pop()[1] + "\n\n" + block
        blocks.append((has_shape, block))
    return "\n\n".join(fenced(block, "text") if has_shape else escaped(block)
                       for has_shape, block in blocks)


def name_of(folder: Path) -> str:
    return re.sub(r"^\d+_", "", folder.name)


def setting(folder: Path, key: str) -> str:
    ini = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=(";", "# "))
    ini.read_string("[exercise]\n" + read(folder / "exercise.ini"))
    return re.sub(r"^([\"'])(.*)\1$", r"\2", ini["exercise"].get(key, ""))


def heading(group: Path) -> str:
    """For a folder of exercises: day02 gives "Exercises: day 2"."""
    return "Exercises: " + re.sub(r"^day0*", "day ", group.name)


def starter_of(folder: Path) -> Path | None:
    starters = [folder / f"starter{suffix}" for suffix in (".cl", ".c", ".txt")]
    return next((starter for starter in starters if starter.exists()), None)


def next_in_browser(starter: Path) -> list[str]:
    """A link to the next kernel exercise. The page's own "Next" may lead to host code."""
    later = sorted(path for path in Path("exercises").glob("*/*/starter.cl") if path > starter)
    return [f"The next one for the browser is [`{name_of(path.parent)}`](/{path.parent}/task.md)."
            for path in later[:1]]


def lesson_link(folder: Path) -> list[str]:
    return [f"This goes with [the day's lesson](/{lesson}), whose program is "
            f"[main.c](/{lesson.parent}/main.c)."
            for lesson in sorted(Path().glob(f"{folder.parent.name}_*/README.md"))[:1]]


def answer_section(name: str, starter: Path) -> list[str]:
    language = "text" if starter.suffix == ".txt" else "c"
    listing = fenced(read(starter), language)
    commands = fenced(f"./coach show {name}    # copies the starter to answers/{name}"
                      f"{starter.suffix}\n./coach check {name}", "sh")
    if starter.suffix == ".c":
        return ["## The starter", HOST_NOTE, commands, listing]
    editor = editors.exercise(name, starter, setting(starter.parent, "signature"), listing)
    return ["## Your answer", editor, *next_in_browser(starter), COACH_NOTE, commands]


def page(folder: Path) -> str:
    name = name_of(folder)
    title = setting(folder, "title")
    parts = ["# " + escaped(f"{name}: {title}"), from_plain_text(read(folder / "task.md"))]
    parts += lesson_link(folder)
    if starter := starter_of(folder):
        parts += answer_section(name, starter)
    if (folder / "hints.md").exists():
        parts.append("## Hints")
        hints = re.split(r"## Hint.*\n", read(folder / "hints.md"))[1:]
        for number, hint in enumerate(hints, 1):
            parts += [f"<details><summary>Hint {number}</summary>", from_plain_text(hint),
                      "</details>"]
    return "\n\n".join(parts) + "\n"
