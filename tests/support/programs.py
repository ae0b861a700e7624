"""Random kernels with any control flow, irreducible included, and values of every width."""

import random

import llvmlite.binding as llvm

from tests.support.ir import canonical

_TYPES = ("i32", "i32", "float", "float", "i64", "double", "<4 x float>", "<3 x i32>", "<2 x half>", "<8 x i16>", "i8")
_INTEGER = ("add", "mul", "xor", "and", "shl", "udiv")
_FLOAT = ("fadd", "fmul", "fdiv")


def random_kernel(seed, blocks=10, variables=24, steps=8):
    """Canonical IR. It is written over variables, which LLVM then turns into SSA."""
    writer = _Writer(random.Random(seed), variables)
    for index in range(blocks):
        writer.block(index, blocks, steps)
    module = llvm.parse_assembly(canonical(writer.finish(blocks)), context=llvm.create_context())
    llvm.initialize_all_targets()
    machine = llvm.Target.from_triple("amdgcn-amd-amdhsa").create_target_machine(cpu="gfx900")
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=0)))
    return str(module)


class _Writer:
    def __init__(self, chance, variables):
        self.chance = chance
        self.types = ["i32", "i32", *(chance.choice(_TYPES) for _ in range(variables))]
        self.lines = [f"%v{index} = alloca {type}, addrspace(5)" for index, type in enumerate(self.types)]
        self.lines += ["%large = alloca [400 x i32], addrspace(5)", "%small = alloca [14 x i32], addrspace(5)"]
        self.set(0, self.emit("call i32 @llvm.amdgcn.workitem.id.x()"))
        self.set(1, "%n")
        for variable in range(2, len(self.types)):
            self.set(variable, "zeroinitializer" if chance.random() < 0.3 else self.load(variable))
        self.lines.append("br label %b0")

    def emit(self, text):
        self.lines.append(f"%t{len(self.lines)} = {text}")
        return f"%t{len(self.lines) - 1}"

    def get(self, variable):
        return self.emit(f"load {self.types[variable]}, ptr addrspace(5) %v{variable}")

    def set(self, variable, value):
        self.lines.append(f"store {self.types[variable]} {value}, ptr addrspace(5) %v{variable}")

    def like(self, type):
        return self.get(self.chance.choice([index for index, each in enumerate(self.types) if each == type]))

    def pointer(self, type):
        space, base = self.chance.choice(((1, "%memory"), (1, "%memory"), (3, "@shared"), (5, "%large"), (5, "%small")))
        start = self.chance.choice((self.like("i32"), self.get(0), "%n", "0"))
        constant = self.chance.choice((0, 1, 2, 3, 5000))
        index = constant if start == "0" else self.emit(f"add nsw i32 {start}, {constant}")
        pointer = self.emit(f"getelementptr {type}, ptr addrspace({space}) {base}, i32 {index}")
        return f"ptr addrspace({space}) {pointer}"

    def load(self, variable):
        type = self.types[variable]
        if variable < 8:
            return self.emit(f"load {type}, ptr addrspace(1) %memory")
        pointer = self.emit(f"getelementptr {type}, ptr addrspace(1) %memory, i32 {self.get(0)}")
        return self.emit(f"load {type}, ptr addrspace(1) {pointer}")

    def condition(self):
        return self.emit(f"icmp slt i32 {self.like('i32')}, {self.like('i32')}")

    def step(self):
        variable = self.chance.randrange(len(self.types))
        type, kind = self.types[variable], self.chance.random()
        if kind < 0.15:
            self.set(variable, self.emit(f"load {type}, {self.pointer(type)}"))
        elif kind < 0.3:
            self.lines.append(f"store {type} {self.get(variable)}, {self.pointer(type)}")
        elif kind < 0.33:
            self.run_of_words()
        elif kind < 0.35:
            self.set(0, self.emit(f"call i32 @helper(i32 {self.like('i32')}, i32 {self.like('i32')})"))
        elif kind < 0.4:
            self.set(variable, self.like(type))
        elif kind < 0.5:
            self.set(
                variable, self.emit(f"select i1 {self.condition()}, {type} {self.like(type)}, {type} {self.like(type)}")
            )
        elif kind < 0.7 and type.startswith("<"):
            self.set(variable, self.rearrange(type))
        else:
            operation = self.chance.choice(_INTEGER if "i" in type else _FLOAT)
            self.set(variable, self.emit(f"{operation} {type} {self.like(type)}, {self.like(type)}"))

    def run_of_words(self):
        """Neighbouring accesses, which the allocator merges."""
        type, _, first = self.pointer("i32").rpartition(" ")
        stores = self.chance.random() < 0.5
        for offset in self.chance.sample(range(7), 5):
            pointer = f"{type} {self.emit(f'getelementptr i32, {type} {first}, i32 {offset}')}"
            if stores:
                self.lines.append(f"store i32 {self.chance.choice(('0', self.like('i32')))}, {pointer}")
            else:
                self.set(1, self.emit(f"xor i32 {self.get(1)}, {self.emit(f'load i32, {pointer}')}"))

    def rearrange(self, type):
        count, _, element = type.strip("<>").split()
        if self.chance.random() < 0.5:
            mask = ", ".join(f"i32 {self.chance.randrange(2 * int(count))}" for _ in range(int(count)))
            return self.emit(
                f"shufflevector {type} {self.like(type)}, {type} {self.like(type)}, <{count} x i32> <{mask}>"
            )
        picked = self.emit(f"extractelement {type} {self.like(type)}, i32 {self.like('i32')}")
        index = self.chance.choice(("1", self.like("i32")))
        return self.emit(f"insertelement {type} {self.like(type)}, {element} {picked}, i32 {index}")

    def block(self, index, count, steps):
        self.lines.append(f"b{index}:")
        for _ in range(self.chance.randrange(steps)):
            self.step()
        other = min(max(index + self.chance.randint(-4, 4), 0), count)
        self.lines.append(f"br i1 {self.condition()}, label %b{other}, label %b{index + 1}")

    def finish(self, count):
        self.lines.append(f"b{count}:")
        for variable, type in enumerate(self.types):
            self.lines.append(f"store volatile {type} {self.get(variable)}, ptr addrspace(1) %memory")
        return "\n".join(
            (
                'target datalayout = "A5"',
                "@shared = internal addrspace(3) global [64 x i32] poison",
                "define i32 @helper(i32 %a, i32 %b) {\n%c = sdiv i32 %a, %b\nret i32 %c\n}",
                "define amdgpu_kernel void @random(ptr addrspace(1) %memory, i32 %n) {",
                *self.lines,
                "ret void\n}",
            )
        )
