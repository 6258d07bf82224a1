"""Reads the course's files, which an editor may have given a byte order mark."""
from pathlib import Path


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
