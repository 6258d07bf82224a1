"""Prints a random kernel k, whose results OpenCL C defines exactly.

Usage: random_kernel.py SEED
"""
import random
import sys
from typing import NamedTuple

INTEGERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"]
REALS = ["float", "double"]
INTEGER_FUNCTIONS = ["min", "max", "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate"]
VARIABLES = 10


class Type(NamedTuple):
    scalar: str
    length: int

    def __str__(self) -> str:
        return self.scalar + (str(self.length) if self.length > 1 else "")

    def unsigned(self) -> "Type":
        return Type("u" + self.scalar.removeprefix("u"), self.length)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.types = [self.any_type() for _ in range(VARIABLES)]
        self.labels = 0

    def any_type(self) -> Type:
        return Type(self.random.choice(INTEGERS + REALS), self.random.choice([1, 1, 1, 2, 3, 4, 8]))

    def bounded(self, text: str, kind: Type, limit: str) -> str:
        return f"clamp({text}, ({kind.scalar})-{limit}, ({kind.scalar}){limit})"

    def convert(self, text: str, source: Type, target: Type) -> str:
        rounding = self.random.choice(["", "_rte", "_rtz", "_rtp", "_rtn"])
        if target.scalar in REALS:
            return f"convert_{target}({text})"
        if source.scalar in REALS:
            return f"convert_{target}_sat{rounding}({self.bounded(text, source, '1e9')})"
        return f"convert_{target}{self.random.choice(['', '_sat'])}({text})"

    def variable(self, target: Type) -> str:
        index = self.random.randrange(VARIABLES)
        source = self.types[index]
        parts = [f"v{index}" + (f".s{self.random.randrange(source.length)}" * (source.length > 1))
                 for _ in range(target.length)]
        gathered = Type(source.scalar, target.length)
        return self.convert(f"(({gathered})({', '.join(parts)}))", gathered, target)

    # Signed arithmetic is done as unsigned, and no divisor is 0 or -1.
    def integer(self, kind: Type, a: str, b: str) -> str:
        unsigned = kind.unsigned()
        wide = Type("ulong", kind.length)
        sign = self.random.choice("+-*")
        return self.random.choice([
            f"as_{kind}(convert_{unsigned}(convert_{wide}({a}) {sign} convert_{wide}({b})))",
            f"({a} {self.random.choice(['&', '|', '^', '>>'])} {b})",
            f"as_{kind}(({unsigned})(as_{unsigned}({a}) << (as_{unsigned}({b}) & ({unsigned})7)))",
            f"({a} {self.random.choice('/%')} (({b} & ({kind})63) | ({kind})2))",
            f"{self.random.choice(INTEGER_FUNCTIONS)}({a}, {b})",
            f"{self.random.choice(['clz', 'popcount', '~'])}({a})",
        ])

    # Every real stays finite, and none is a zero with a sign that could show.
    def real(self, kind: Type, a: str, b: str) -> str:
        return self.bounded(self.random.choice([
            f"{a} {self.random.choice('+-*')} {b}",
            f"{a} / (fabs({b}) + ({kind})1)",
            f"{self.random.choice(['floor', 'ceil', 'trunc', 'rint', '-'])}({a})",
            f"{self.random.choice(['fmin', 'fmax'])}({a}, {b})",
            f"sqrt(fabs({a}))",
        ]), kind, "1e12")

    def expression(self, kind: Type, depth: int) -> str:
        choice = self.random.random()
        if depth == 0 and choice < 0.2:
            return f"(({kind})({kind.scalar}){self.random.randint(-200, 200)})"
        if depth == 0:
            return self.variable(kind)
        a, b = self.expression(kind, depth - 1), self.expression(kind, depth - 1)
        if choice < 0.15:
            relation = self.random.choice(["<", ">=", "==", "!="])
            text = f"{a} {relation} {b} ? {b} : {self.variable(kind)}"
        else:
            text = (self.real if kind.scalar in REALS else self.integer)(kind, a, b)
        return f"(({kind})({text}))"

    def number(self, limit: int) -> str:
        return f"({self.expression(Type('uint', 1), 1)} % {limit})"

    def block(self, depth: int, in_loop: bool) -> str:
        count = self.random.randint(1, 4)
        return "{\n" + "".join(self.statement(depth, in_loop) for _ in range(count)) + "}\n"

    def statement(self, depth: int, in_loop: bool) -> str:
        index = self.random.randrange(VARIABLES)
        condition = f"{self.number(3)} {self.random.choice(['&&', '||'])} !{self.number(2)}"
        choice = self.random.randrange(10 if depth > 0 else 5)
        if choice == 0 and in_loop:
            return f"if ({condition}) {self.random.choice(['break', 'continue'])};\n"
        if choice == 1:
            return (f"table[{self.number(4)}] += "
                    f"mix_up(table[{self.number(4)}], {self.number(9)});\n")
        if choice < 5:
            return f"v{index} = {self.expression(self.types[index], 2)};\n"
        if choice < 7:
            return (f"if ({condition}) {self.block(depth - 1, in_loop)}"
                    f"else {self.block(depth - 1, in_loop)}")
        if choice == 7:
            return (f"for (uint i{depth} = {self.number(5)}; i{depth}-- > 0;) "
                    + self.block(depth - 1, True))
        if choice == 8:
            cases = [f"{label}: {self.block(depth - 1, in_loop)}"
                     + self.random.choice(["break;\n", ""])
                     for label in ("case 0", "default", "case 2")]
            return f"switch ({self.number(4)}) {{\n{''.join(cases)}}}\n"
        self.labels += 1
        label = f"skip{self.labels}"
        return f"if ({condition}) goto {label};\n{self.block(depth - 1, in_loop)}{label}:;\n"

    def kernel(self) -> str:
        text = ("__kernel void k(__global uint *in, __global ulong *out)\n{\n"
                "const uint id = get_global_id(0);\nuint table[4] = {1, 2, id, in[id]};\n")
        for index, kind in enumerate(self.types):
            parts = [f"({kind.scalar})(int)mix_up(id, {self.random.randrange(1000)})"
                     for _ in range(kind.length)]
            text += f"{kind} v{index} = ({kind})({', '.join(parts)});\n"
        text += "".join(self.statement(3, False) for _ in range(6))
        text += "ulong hash = table[0] + table[1] + table[2] + table[3];\n"
        for index, kind in enumerate(self.types):
            for part in range(kind.length):
                value = f"v{index}" + (f".s{part}" if kind.length > 1 else "")
                bits = f"as_ulong({value} + 0.0)" if kind.scalar in REALS else value
                text += f"hash = hash * 1000003 + {bits};\n"
        return text + "out[id] = hash;\n}\n"


print("#pragma OPENCL FP_CONTRACT OFF")
print("uint mix_up(uint x, uint n)")
print("{ if (n == 4) return x; return (x + n) * 2654435761u >> n % 29; }")
print(Generator(int(sys.argv[1])).kernel())
