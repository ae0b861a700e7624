"""Random kernels that use private arrays in every way that a rewrite must handle. None reads unwritten bytes."""

import random
from dataclasses import dataclass

PRIVATE = "ptr addrspace(5)"
# Each element type, with its size in bytes.
_ELEMENTS = {"i8": 1, "i16": 2, "i32": 4, "double": 8, "[3 x float]": 12, "<4 x float>": 16, "{ i32, i8, i64 }": 16}
# Each type of load and store, with its size in bits.
_VALUES = {
    "i8": 8,
    "i16": 16,
    "<3 x i8>": 24,
    "float": 32,
    "<4 x i8>": 32,
    "i64": 64,
    "<3 x i32>": 96,
    "<2 x i64>": 128,
}


@dataclass
class _Array:
    name: str
    element: str
    count: int
    # Only this many bytes at the start of each element are ever read, and only in this many elements.
    read_bytes: int
    read_count: int

    @property
    def size(self):
        return _ELEMENTS[self.element] * self.count


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.block = "%loop"
        self.hash = "%hash"
        self.arrays = [self._array(number) for number in range(self.random.randint(1, 3))]

    def _array(self, number):
        element = self.random.choice(list(_ELEMENTS))
        size = _ELEMENTS[element]
        count = self.random.randint(max(9, 32 // size), max(12, 160 // size))
        read_bytes = self.random.choice([size, min(size, 4), min(size, 8)])
        return _Array(f"%array{number}", element, count, read_bytes, self.random.choice([count, count // 2]))

    def value(self, expression):
        self.lines.append(f"  %v{len(self.lines)} = {expression}")
        return f"%v{len(self.lines) - 1}"

    def label(self):
        self.lines.append("")
        return f"%b{len(self.lines)}"

    def start(self, label):
        self.lines.append(f"{label[1:]}:")
        self.block = label

    def number(self, limit):
        """Below `limit`: constant, uniform, divergent, or of a range that the IR does not show."""
        kind = self.random.randrange(4 if limit > 8 else 3)
        if kind == 0:
            return str(self.random.randrange(limit))
        if kind == 3:
            return "%small"
        source = self.value(f"mul i32 %trip, {self.random.randrange(1, 99)}") if kind == 1 else self.hash
        return self.value(f"urem i32 {source}, {limit}")

    def plain_pointer(self, size, reads):
        array = self.random.choice(self.arrays)
        stride = _ELEMENTS[array.element]
        room, count = (array.read_bytes, array.read_count) if reads else (stride, array.count)
        if size > room or self.random.random() < 0.1:
            return self.value(f"getelementptr i8, {PRIVATE} {array.name}, i32 {self.number(array.size - size + 1)}")
        index = self.value(f"sext i32 {self.number(count)} to i64")
        element = self.value(f"getelementptr inbounds {array.element}, {PRIVATE} {array.name}, i64 {index}")
        within = self.random.randrange(0, room - size + 1, min(size, 4))
        return self.value(f"getelementptr inbounds i8, {PRIVATE} {element}, i32 {within}")

    def pointer(self, size, reads):
        first, kind = self.plain_pointer(size, reads), self.random.randrange(8)
        if kind > 1:
            return first
        second, condition = self.plain_pointer(size, reads), self.value(f"trunc i32 {self.hash} to i1")
        if kind:
            return self.value(f"select i1 {condition}, {PRIVATE} {first}, {PRIVATE} {second}")
        before, side, join = self.block, self.label(), self.label()
        choice = self.value(f"and i32 {self.hash}, 3")
        self.lines.append(f"  switch i32 {choice}, label {side} [ i32 0, label {join} i32 2, label {join} ]")
        self.start(side)
        self.lines.append(f"  br label {join}")
        self.start(join)
        return self.value(f"phi {PRIVATE} [ {first}, {before} ], [ {first}, {before} ], [ {second}, {side} ]")

    def mix(self, word):
        mixed = self.value(f"mul i32 {self.value(f'xor i32 {self.hash}, {word}')}, 16777619")
        self.hash = self.value(f"xor i32 {mixed}, {self.value(f'lshr i32 {mixed}, 15')}")

    def load(self):
        type, bits = self.random.choice(list(_VALUES.items()) + [("float", 32)] * 8)
        pointer = self.pointer(bits // 8, True)
        flat = self.value(f"addrspacecast {PRIVATE} {pointer} to ptr")
        loaded = self.value(f"load {type}, {self.random.choice([f'{PRIVATE} {pointer}', f'ptr {flat}'])}, align 1")
        wide = self.value(f"zext i{bits} {self.value(f'bitcast {type} {loaded} to i{bits}')} to i256")
        for shift in range(0, bits, 32):
            self.mix(self.value(f"trunc i256 {self.value(f'lshr i256 {wide}, {shift}')} to i32"))

    def store(self):
        type, bits = self.random.choice(list(_VALUES.items()) + [("float", 32)] * 8)
        wide = self.value(f"mul i256 {self.value(f'zext i32 {self.hash} to i256')}, {self.random.getrandbits(120)}")
        data = self.value(f"bitcast i{bits} {self.value(f'trunc i256 {wide} to i{bits}')} to {type}")
        self.lines.append(f"  store {type} {data}, {PRIVATE} {self.pointer(bits // 8, False)}, align 1")

    def change_one_lane(self):
        pointer, lane = self.pointer(16, False), self.random.randrange(4)
        old = self.value(f"load <4 x i32>, {PRIVATE} {pointer}, align 1")
        self.mix(self.value(f"extractelement <4 x i32> {old}, i32 {self.random.randrange(4)}"))
        new = self.value(f"insertelement <4 x i32> {old}, i32 {self.hash}, i32 {lane}")
        self.lines.append(f"  store <4 x i32> {new}, {PRIVATE} {pointer}, align 1")

    def copy(self):
        size = self.random.choice([3, 4, 8, 12, 20])
        length = self.random.choice([str(size), self.number(size + 1)])
        to, source = f"{PRIVATE} {self.pointer(size, False)}", f"{PRIVATE} {self.pointer(size, True)}"
        byte = self.value(f"trunc i32 {self.hash} to i8")
        call = self.random.choice(
            [
                f"memmove.p5.p5.i32({to}, {source}",
                f"memset.p5.i32({to}, i8 {byte}",
                f"memcpy.p5.p1.i32({to}, ptr addrspace(1) %own",
                f"memcpy.p1.p5.i32(ptr addrspace(1) %own, {source}",
            ]
        )
        self.lines.append(f"  call void @llvm.{call}, i32 {length}, i1 false)")

    def walk(self):
        array, before, body, after = self.random.choice(self.arrays), self.block, self.label(), self.label()
        end = self.value(f"getelementptr {array.element}, {PRIVATE} {array.name}, i32 {self.number(array.read_count)}")
        self.lines.append(f"  br label {body}")
        self.start(body)
        at = self.value(f"phi {PRIVATE} [ {end}, {before} ], [ {body}.next, {body} ]")
        self.hash = self.value(f"phi i32 [ {self.hash}, {before} ], [ {body}.hash, {body} ]")
        self.mix(self.value(f"zext i8 {self.value(f'load i8, {PRIVATE} {at}')} to i32"))
        self.lines.append(f"  {body}.hash = add i32 {self.hash}, 1")
        self.lines.append(f"  {body}.next = getelementptr {array.element}, {PRIVATE} {at}, i32 -1")
        more = self.value(f"icmp uge {PRIVATE} {body}.next, {array.name}")
        self.lines.append(f"  br i1 {more}, label {body}, label {after}")
        self.start(after)


def random_array_kernel(seed):
    """`@arrays(data, small)`, for workgroups of 8 by 4, with `small` at most 8."""
    writer = _Writer(seed)
    steps = [writer.load] * 4 + [writer.store] * 3 + [writer.change_one_lane, writer.copy, writer.walk]
    for step in [*writer.random.choices(steps, k=writer.random.randint(1, 9)), writer.load]:
        step()
    declarations = [f"  {each.name} = alloca [{each.count} x {each.element}], addrspace(5)" for each in writer.arrays]
    declarations += [f"  call void @llvm.lifetime.start.p5({PRIVATE} {each.name})" for each in writer.arrays]
    declarations += [
        f"  call void @llvm.memcpy.p5.p1.i32({PRIVATE} {each.name}, ptr addrspace(1) %own, i32 {each.size}, i1 false)"
        for each in writer.arrays
    ]
    newline = "\n"
    return f"""
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @arrays(ptr addrspace(1) %data, i32 %small) "amdgpu-flat-work-group-size"="1,32" {{
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %own = getelementptr [8 x [64 x i32]], ptr addrspace(1) %data, i32 %y, i32 %x
  %first = load i32, ptr addrspace(1) %own
{newline.join(declarations)}
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, {writer.block} ]
  %hash = phi i32 [ %first, %entry ], [ {writer.hash}, {writer.block} ]
{newline.join(writer.lines)}
  %next = add i32 %trip, 1
  %again = icmp ult i32 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  %result = getelementptr i32, ptr addrspace(1) %own, i32 63
  store i32 {writer.hash}, ptr addrspace(1) %result
  ret void
}}
"""
