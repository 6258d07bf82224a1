"""Times ./attention's best rung beside PyTorch's fused scaled_dot_product_attention, in float32.

From the root, after `make attention`, with a Python that has torch:

    python tools/bench/attention_pytorch.py cpu|gpu [--sizes BxHxNxD ...]

It prints CSV. PyTorch is timed much as ./attention times itself, with the data on the device: the
median of seven rounds, each of enough calls to last about 20 ms.
"""

# CI has no PyTorch, so to the type checker its names have any type.
# mypy: disable-error-code=import
import argparse
import csv
import math
import statistics
import subprocess
import sys
import time
from typing import Callable

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

SIZES = [
    "8x12x1024x64", "1x16x4096x64", "32x8x256x64", "8x12x197x64", "1x1x4096x64",
    "2x16x2048x128", "1x32x1000x128", "16x8x256x128", "1x8x512x128", "1x8x1024x128",
    "4x16x1024x80", "4x8x777x96", "64x4x128x32", "2x8x2048x40", "8x8x512x16",
]
FUSED = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION]


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter() - began


def time_pytorch(kind: str, size: str, causal: bool) -> float:
    sides = [int(side) for side in size.lower().split("x")]
    if kind == "gpu" and sides[3] % 4 != 0:
        sys.exit(f"{size}: on a GPU, PyTorch's fused kernel needs a head size that divides by 4")
    q, k, v = (torch.randn(sides, device="cuda" if kind == "gpu" else "cpu") for _ in range(3))

    def attend(times: int) -> None:
        for _ in range(times):
            scaled_dot_product_attention(q, k, v, is_causal=causal)

    seconds_of(lambda: attend(1))  # warms up
    times = min(math.ceil(0.02 / seconds_of(lambda: attend(1))), 500)
    if kind == "gpu":  # replayed from a graph, the calls cost no time in Python
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            attend(times)
        rounds = [seconds_of(graph.replay) for _ in range(7)]
    else:
        rounds = [seconds_of(lambda: attend(times)) for _ in range(7)]
    return 1e3 * statistics.median(rounds) / times


def time_ours(kind: str, size: str, causal: bool) -> tuple[str, float]:
    """Returns the device's name, and the milliseconds."""
    command = ["./attention", "--device", kind, "--size", size, "--kernel", "best", "--csv"]
    done = subprocess.run(command + (["--causal"] if causal else []), capture_output=True,
                          text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    device = done.stderr.splitlines()[0].removeprefix("Device: ").rsplit(" (", 1)[0]
    return device, float(next(csv.DictReader(done.stdout.splitlines()))["ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=["cpu", "gpu"])
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="BxHxNxD")
    given = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["device", "peer", "size", "causal", "ms", "peer_ms", "ratio"])
    with torch.no_grad(), sdpa_kernel(FUSED):
        for size in given.sizes:
            for causal in (False, True):
                device, ours = time_ours(given.kind, size, causal)
                theirs = time_pytorch(given.kind, size, causal)
                out.writerow([device, f"PyTorch {torch.__version__}", size, int(causal),
                              f"{ours:.4f}", f"{theirs:.4f}", f"{theirs / ours:.3f}"])
                sys.stdout.flush()


if __name__ == "__main__":
    main()
