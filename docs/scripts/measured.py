#!/usr/bin/env -S python3 -B
"""Reads the files in docs/measured/. tables.py imports it, and the charts run it:

    measured.py device FILE       the usual name of the device in a saved output or a CSV file
    measured.py rates FILE SIZE   for each row of that size: its name, its rate and its role
    measured.py ratios FILE       for each size: the best rung's speed over its peer's
    measured.py estimates SET     for each launch of that set: its time and its estimate, in ms
"""
import csv
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[1] / "measured"
PEER_NAMES = {"cublas": "cuBLAS", "cub": "CUB", "clblast": "CLBlast", "openblas": "OpenBLAS",
              "host": "C loop"}


class DataError(Exception):
    """The saved files do not hold what was asked for."""


class Row(dict[str, str]):
    """One line of a CSV file, by the names of its columns."""

    def __missing__(self, column: str) -> str:
        raise DataError(f"a CSV file has no column '{column}'; measure it again")


class Comparison(NamedTuple):
    rung: Row
    peer: Row
    ratio: float  # above 1, the rung is faster


class Launch(NamedTuple):
    name: str  # FAMILY/KERNEL[/LABEL]
    measured: float  # these two are in ms
    estimated: float


def read_csv(file: Path) -> list[Row]:
    with file.open(encoding="utf-8", newline="") as stream:
        return [Row(row) for row in csv.DictReader(stream)]


def only(values: Iterable[str], what: str) -> str:
    """Returns the value that all of them share, and fails if they differ or there are none."""
    distinct = sorted(set(values))
    if len(distinct) != 1:
        raise DataError(f"expected one {what}, but found {distinct}")
    return distinct[0]


def device_name(device: str) -> str:
    """Turns the name that a driver gives a device into the one that people use."""
    for row in read_csv(FOLDER / "devices.csv"):
        if row["device"] == device:
            return row["name"]
    raise DataError(f"the device '{device}' has no name yet; add it to docs/measured/devices.csv")


def device_of(rows: list[Row]) -> str:
    return only((device_name(row["device"]) for row in rows), "device")


def device_in(file: Path) -> str:
    if file.suffix == ".csv":
        return device_of(read_csv(file))
    devices = re.findall(r"^Device: (.*) \(", file.read_text(encoding="utf-8"), re.MULTILINE)
    return device_name(only(devices, "line 'Device: NAME (...)'"))


def contender_name(row: Row) -> str:
    return PEER_NAMES.get(row["impl"], row["impl"])


def compare(rung: Row, rows: list[Row]) -> list[Comparison]:
    """Compares a rung with each peer that ran the same operation at the same size."""
    return [Comparison(rung, row, float(row["median_ms"]) / float(rung["median_ms"]))
            for row in rows
            if row["role"] == "peer" and (row["op"], row["size"]) == (rung["op"], rung["size"])]


def compare_best(rows: list[Row]) -> list[Comparison]:
    return [found for row in rows if row["role"] == "best" for found in compare(row, rows)]


def read_launches(kernel_set: str) -> list[Launch]:
    """Returns the launches of one folder of tests/estimate/."""
    times = Row((row["name"], row["microseconds"])
                for row in read_csv(FOLDER / "estimate_times.csv"))
    return [Launch(row["name"], float(times[row["name"]]) / 1e3, float(row["microseconds"]) / 1e3)
            for row in read_csv(FOLDER / "estimates.csv") if row["set"] == kernel_set]


def main() -> None:
    match sys.argv[1:]:
        case ["device", file]:
            print(device_in(Path(file)))
        case ["rates", file, size]:
            for row in read_csv(Path(file)):
                if row["size"] == size:
                    print(f'"{contender_name(row)}"', row["rate"], row["role"])
        case ["ratios", file]:
            for comparison in compare_best(read_csv(Path(file))):
                print(comparison.rung["size"], comparison.ratio)
        case ["estimates", kernel_set]:
            for launch in read_launches(kernel_set):
                print(launch.measured, launch.estimated)
        case _:
            print(__doc__, file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    try:
        main()
    except (DataError, OSError) as error:
        sys.exit(f"measured.py {' '.join(sys.argv[1:])}: {error}")
