"""Kernels that hold many values in vector registers: random ones, and a few with one known cause each."""

import random

HEADING = "define amdgpu_kernel void @crowded(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n, float %scale) #0"
_LAUNCH = """
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 64
  %id = add i32 %first, %lane"""
_TYPES = {"i": "i32", "f": "float", "v": "<4 x float>"}


def _module(body, size=256, attributes=""):
    group = f'attributes #0 = {{ "amdgpu-flat-work-group-size"="1,{size}" {attributes} }}'
    return "\n".join([f"{HEADING} {{", "entry:" + _LAUNCH, *body, "  ret void", "}", group, ""])


def _load(name, index, type="float", volatile=""):
    return [
        f"  {name}.at = getelementptr float, ptr addrspace(1) %in, i32 {index}",
        f"  {name} = load {volatile} {type}, ptr addrspace(1) {name}.at, align 4",
    ]


def _store(value, index="%id"):
    return [
        f"  {value}.to = getelementptr float, ptr addrspace(1) %out, i32 {index}",
        f"  store float {value}, ptr addrspace(1) {value}.to",
    ]


def _loop_over(values, before):
    """Each pass folds every value into a sum, so all stay live through the loop."""
    body = [*before, "  br label %loop", "loop:", "  %k = phi i32 [ 0, %entry ], [ %next, %loop ]"]
    body += [f"  %s0 = phi float [ 1.0, %entry ], [ %s{len(values)}, %loop ]"]
    for number, value in enumerate(values):
        body += [f"  %m{number} = fmul float %s{number}, 0.5", f"  %s{number + 1} = fadd float %m{number}, {value}"]
    body += ["  %next = add i32 %k, 1", "  %more = icmp slt i32 %next, %n", "  br i1 %more, label %loop, label %done"]
    return [*body, "done:", *_store(f"%s{len(values)}")]


def derived_values(count, **heading):
    """`count` values that are each one conversion away from the work-item's ID."""
    before = []
    for number in range(count):
        before += [f"  %a{number} = xor i32 %id, {number + 1}", f"  %x{number} = uitofp i32 %a{number} to float"]
    return _module(_loop_over([f"%x{number}" for number in range(count)], before), **heading)


def loaded_values(count, **heading):
    """`count` values from volatile loads, which nothing can make again."""
    before = [line for number in range(count) for line in _load(f"%x{number}", "%id", volatile="volatile")]
    return _module(_loop_over([f"%x{number}" for number in range(count)], before), **heading)


def uniform_values(count):
    """`count` floating-point results that every lane shares."""
    before = [f"  %x{number} = fdiv float {number + 1}.0, %scale" for number in range(count)]
    return _module(_loop_over([f"%x{number}" for number in range(count)], before))


def random_kernel(seed):
    """Loops, branches and switches over a few variables, which are allocas for the optimiser to promote."""
    return _RandomKernel(random.Random(seed)).text()


class _RandomKernel:
    def __init__(self, chance):
        self.chance = chance
        self.lines = []
        self.count = 0
        self.shared = []
        self.variables = {kind: [f"%{kind}{number}" for number in range(4)] for kind in _TYPES}

    def text(self):
        for kind, names in self.variables.items():
            self.lines += [f"  {name} = alloca {_TYPES[kind]}, addrspace(5)" for name in names]
        starts = {"i": ("%id", "%lane", "%n", "%group"), "f": ("%scale", "1.0", "%scale", "2.0")}
        for kind, names in self.variables.items():
            for name, start in zip(names, starts.get(kind, ["zeroinitializer"] * 4), strict=True):
                self.write(kind, start, name)
        # Uniform, and read in later blocks.
        self.shared = [self.emit(f"fdiv float {number}.0, %scale") for number in (3, 7)]
        self.block(3, 12)
        results = [self.read("f", name) for name in self.variables["f"]]
        results += [self.emit(f"sitofp i32 {self.read('i', name)} to float") for name in self.variables["i"]]
        for name in self.variables["v"]:
            results += [self.emit(f"extractelement <4 x float> {self.read('v', name)}, i32 {at}") for at in range(4)]
        for number, result in enumerate(results):
            self.lines += _store(result, self.emit(f"add i32 %id, {128 * number}"))
        return _module(self.lines)

    def name(self):
        self.count += 1
        return f"%t{self.count}"

    def emit(self, expression):
        name = self.name()
        self.lines.append(f"  {name} = {expression}")
        return name

    def read(self, kind, name=None):
        return self.emit(f"load {_TYPES[kind]}, ptr addrspace(5) {name or self.chance.choice(self.variables[kind])}")

    def write(self, kind, value, name=None):
        name = name or self.chance.choice(self.variables[kind])
        self.lines.append(f"  store {_TYPES[kind]} {value}, ptr addrspace(5) {name}")

    def small(self, mask):
        return self.emit(f"and i32 {self.read('i')}, {mask}")

    def label(self, name):
        self.lines.append(f"{name[1:]}:")

    def block(self, depth, length):
        for _ in range(length):
            nested = [self.loop, self.loop, self.choice] if depth else []
            statement = self.chance.choice([self.integer, self.integer, self.real, self.vector, self.load, *nested])
            statement(*([depth - 1] if statement in nested else []))

    def integer(self):
        operation = self.chance.choice(["add", "sub", "mul", "xor", "or"])
        right = self.chance.choice([self.read("i"), "%n", self.chance.randrange(1, 99)])
        self.write("i", self.emit(f"{operation} i32 {self.read('i')}, {right}"))

    def real(self):
        converted = self.emit(f"sitofp i32 {self.small(255)} to float")
        right = self.chance.choice([converted, converted, *self.shared])
        self.write("f", self.emit(f"{self.chance.choice(['fadd', 'fsub'])} float {self.read('f')}, {right}"))

    def vector(self):
        changed = f"insertelement <4 x float> {self.read('v')}, float {self.read('f')}, i32 {self.chance.randrange(4)}"
        self.write("v", self.emit(changed))

    def load(self):
        for kind in "vf":
            name = self.name()
            self.lines += _load(name, self.small(1023), _TYPES[kind])
            self.write(kind, name)

    def loop(self, depth):
        """Its start and its trip count may each differ between lanes."""
        counter, head, done = self.name(), self.name(), self.name()
        self.lines.insert(0, f"  {counter} = alloca i32, addrspace(5)")
        self.write("i", self.small(3), counter)
        end = self.chance.choice([self.small(7), "%n"])
        self.lines.append(f"  br label {head}")
        self.label(head)
        self.write("i", self.read("i", counter))
        self.block(depth, 4)
        following = self.emit(f"add i32 {self.read('i', counter)}, 1")
        self.write("i", following, counter)
        self.lines.append(f"  br i1 {self.emit(f'icmp slt i32 {following}, {end}')}, label {head}, label {done}")
        self.label(done)

    def choice(self, depth):
        """Two cases go straight to the join, so its phis list one predecessor twice."""
        one, other, join = self.name(), self.name(), self.name()
        cases = f"i32 0, label {one} i32 2, label {join} i32 5, label {join}"
        self.lines.append(f"  switch i32 {self.small(7)}, label {other} [ {cases} ]")
        for branch in (one, other):
            self.label(branch)
            self.block(depth, 3)
            self.lines.append(f"  br label {join}")
        self.label(join)
