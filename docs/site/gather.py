"""Finds the course's pages, and copies them into a folder that Sphinx can build.

Run it in the course's root. A README.md becomes its folder's index.md, and gets the list of the
pages below it, from which Sphinx makes the side bar.
"""
import argparse
import re
from pathlib import Path

import editors
import tasks
from files import read

README = Path("README.md")
DOWNLOAD = Path("download.md")
SLIDES = Path("slides.md")
XRAY_PAGES = Path("day03_matmul/xray")  # build.mk makes them
PRACTICE = [Path("exercises") / README, Path("docs/playground.md"), Path("docs/browser.md")]
TEACHING = [Path("docs", name) for name in ("teaching.md", "grading.md", "writing-exercises.md")]


def staged(page: Path) -> Path:
    return page.with_name("index.md") if page.name == README.name else page


def contents(pages: list[Path], caption: str = "", hidden: bool = True) -> str:
    lines = ["```{toctree}", ":titlesonly:"]
    lines += [":hidden:"] if hidden else []
    lines += [f":caption: {caption}"] if caption else []
    lines += [f"/{staged(page).with_suffix('')}" for page in pages]
    return "\n\n" + "\n".join(lines) + "\n```\n" if pages else ""


def in_order_of(text: str, paths: list[Path]) -> list[Path]:
    """First those that the text links to, as it does; then the others, by name."""
    return sorted(paths, key=lambda path: (len(text.partition(f"]({path}")[0]), path))


def chapter(folder: Path) -> dict[Path, str]:
    """A lesson or a project: its README.md, and any other page in its folder."""
    others = sorted(set(folder.rglob("*.md")) - {folder / README})
    pages = {page: read(page) for page in others}
    return {folder / README: read(folder / README) + contents(others), **pages}


def exercises() -> dict[Path, str]:
    """The guide, a list for each folder of exercises, and each exercise."""
    root = Path("exercises")
    folders = sorted(ini.parent for ini in root.glob("*/*/exercise.ini"))
    groups = sorted({folder.parent for folder in folders})
    pages = {folder / README: tasks.page(folder) for folder in folders}
    panel = editors.progress_panel({tasks.name_of(folder): starter for folder in folders
                                    if (starter := tasks.starter_of(folder))})
    for group in groups:
        text = read(group / README) if (group / README).exists() else f"# {tasks.heading(group)}"
        members = [folder / README for folder in folders if folder.parent == group]
        pages[group / README] = text + contents(members, hidden=False) + "\n" + panel
    guide = read(root / README).replace("<!-- progress -->", panel)
    pages[root / README] = guide + contents([group / README for group in groups])
    return pages


def rungs_page(rungs: dict[str, str]) -> str:
    template = read(Path(__file__).with_name("rungs.md.in"))
    items = [f"1. [`{rung}`](site:{XRAY_PAGES}/{rung}.html), at the size {size}"
             for rung, size in rungs.items()]
    return template.format(rungs="\n".join(items))


def link_rungs(lesson: str, rungs: dict[str, str]) -> str:
    """Each link ends its rung's section, so that it comes after the reader's predictions."""
    for rung in rungs:
        link = f"[Explore this rung on xray's page](site:{XRAY_PAGES}/{rung}.html).\n\n"
        lesson, count = re.subn(rf"^#+ Rung \d+: {rung}\n.*?(?=^##+ )", rf"\g<0>{link}", lesson,
                                flags=re.MULTILINE | re.DOTALL)
        if count != 1:
            raise SystemExit(f'error: day 3 needs one heading "Rung N: {rung}" for xray\'s page')
    return lesson


def download_page(name: str, repository: str) -> str:
    clone = (f"\nOr clone [the repository]({repository}):\n\n"
             f"```sh\ngit clone {repository} {name}\ncd {name}\n```\n")
    template = read(Path(__file__).with_name("download.md.in"))
    return template.format(name=name, clone=clone if repository else "")


def slides_page(lessons: list[Path]) -> str:
    items = []
    for lesson in lessons:
        title = read(lesson / README).partition("\n")[0].removeprefix("# ")
        day = lesson.name.partition("_")[0]
        if Path("docs/slides", f"{day}.md").exists():
            items.append(f"- [{title}](site:slides/{day}.html), "
                         f"or [as PDF](site:slides/{day}.pdf)\n")
    return ("# Slides\n\nEach day has a lecture. The [teaching guide](docs/teaching.md#slides) "
            "says how to use them.\n\n" + "".join(items))


def front_page() -> str:
    """The README's first commands need the course, which a reader of the site does not have yet."""
    return read(README).replace("```", "First [get the course](site:download.html).\n\n```", 1)


def gather(lessons: list[Path], rungs: dict[str, str], download: str) -> dict[Path, str]:
    front = front_page()
    chapters = in_order_of(front, list(Path("projects").glob("*/README.md")))
    projects = [page.parent for page in chapters]
    reference = in_order_of(front, list(set(Path("docs").glob("*.md")) - {*PRACTICE, *TEACHING}))
    others = sorted(set(Path().glob("*.md")) - {README}) + list(Path("projects").glob("*.md"))

    pages = {page: read(page) for page in reference + PRACTICE + TEACHING + others} | exercises()
    for folder in lessons + projects:
        pages |= chapter(folder)
    day3 = XRAY_PAGES.parent / README
    pages[day3] = link_rungs(pages[day3], rungs) + contents([XRAY_PAGES / README])
    pages[XRAY_PAGES / README] = rungs_page(rungs)
    pages[DOWNLOAD] = download
    pages[SLIDES] = slides_page(lessons)
    pages[README] = (front + contents([DOWNLOAD])
                     + contents([folder / README for folder in lessons], "Lessons")
                     + contents([folder / README for folder in projects], "Projects")
                     + contents(PRACTICE, "Practice")
                     + contents(reference, "Reference")
                     + contents([*TEACHING, SLIDES, *others], "Teachers and contributors"))
    return pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lessons", type=Path, nargs="+", required=True, help="their folders")
    parser.add_argument("--rung", nargs=2, action="append", required=True,
                        metavar=("NAME", "SIZE"), help="one that has a page from xray")
    parser.add_argument("--package", required=True, help="the tarball's name, without .tar.gz")
    parser.add_argument("--repository", default="", help="its public address")
    given = parser.parse_args()
    # The message leaves the address out, since it may hold a password.
    if given.repository and not re.fullmatch(r"https://[\w.-]+(:\d+)?/[\w./~-]+", given.repository):
        parser.error("SITE_REPOSITORY must be https://HOST/PATH, with no user, password or query")
    download = download_page(given.package, given.repository)
    for page, text in gather(given.lessons, dict(given.rung), download).items():
        target = given.out / staged(page)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(editors.add_playgrounds(page, text), encoding="utf-8")


if __name__ == "__main__":
    main()
