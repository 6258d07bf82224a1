"""Makes the Markdown page of an exercise: its task, its starter and its hints, but no solution."""
import configparser
import re
from pathlib import Path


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


def title(folder: Path) -> str:
    ini = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=(";", "# "))
    ini.read_string("[exercise]\n" + (folder / "exercise.ini").read_text(encoding="utf-8-sig"))
    return re.sub(r"^([\"'])(.*)\1$", r"\2", ini["exercise"]["title"])


def heading(group: Path) -> str:
    """For a folder of exercises: day02 gives "Exercises: day 2"."""
    return "Exercises: " + re.sub(r"^day0*", "day ", group.name)


def page(folder: Path) -> str:
    def read(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8-sig")

    name = name_of(folder)
    parts = ["# " + escaped(f"{name}: {title(folder)}"), from_plain_text(read("task.md"))]
    for suffix, language in ((".cl", "c"), (".c", "c"), (".txt", "text")):
        if (folder / f"starter{suffix}").exists():
            commands = [f"./coach show {name}    # copies the starter to answers/{name}{suffix}",
                        f"./coach check {name}"]
            parts += ["## The starter", fenced(read(f"starter{suffix}"), language),
                      fenced("\n".join(commands), "sh")]
    if (folder / "hints.md").exists():
        parts.append("## Hints")
        for number, hint in enumerate(re.split(r"## Hint.*\n", read("hints.md"))[1:], 1):
            parts += [f"<details><summary>Hint {number}</summary>", from_plain_text(hint),
                      "</details>"]
    return "\n\n".join(parts) + "\n"
