"""A sample of each statistics format, with made-up figures, in the layout of the code that prints it."""

import json

RADEONSI = (
    "Shader Stats: SGPRS: 48 VGPRS: 36 Code Size: 2040 LDS: {lds} Scratch: 1024 Max Waves: 7 "
    "Spilled SGPRs: 1 Spilled VGPRs: 3"
)
RADEONSI_NEWEST = (
    " PrivMem VGPRs: 0 LSOutputs: 0 HSOutputs: 0 HSPatchOuts: 0 ESOutputs: 0 GSOutputs: 0 VSOutputs: 0 PSOutputs: 0 "
    "InlineUniforms: 0 DivergentLoop: 0 ({stage}, W32)"
)
RADEONSI_BLOCK = """\
*** SHADER STATS ***
SGPRS: 48
VGPRS: 36
Spilled SGPRs: 1
Spilled VGPRs: 3
Private memory VGPRs: 0
Code Size: 2040 bytes
LDS: 2048 bytes
Scratch: 1024 bytes per wave
Max Waves: 7
********************
"""
R600 = "blur.shader_test - CS shader: 212 dw, 14 gprs, 37 alu_groups, 1 loops, 9 cf, 2 stack\n"
VALHALL = (
    "MESA_SHADER_COMPUTE shader: 130 instrs, 4.000000 cycles, 1.100000 fma, 0.600000 cvt, 0.250000 sfu, 0.000000 v, "
    "0.000000 t, 4.000000 ls, 1152 code size, 1 threads, 0 loops, 2:3 spills:fills, 5 spill cost, 57 registers used, "
    "8 uniforms used\n"
)
FOSSILIZE = """\
Database,Pipeline type,Pipeline hash,PSO wall duration (ns),PSO duration (ns),Stage duration (ns),Executable name,\
Subgroup size,Driver pipeline hash,SGPRs,VGPRs,Spilled SGPRs,Spilled VGPRs,Code size,LDS size,Scratch size,\
Subgroups per SIMD
a.foz,COMPUTE,00ab12cd34ef5678,910000,880000,870000,Compute Shader,32,18446744073709551000,128,48,0,5,3100,4096,768,16
a.foz,GRAPHICS,00ab12cd34ef9999,910000,880000,,Fragment Shader,64,1234,128,24,0,0,800,,0,32
"""
RGA = """\
DEVICE,SCRATCH_MEM,THREADS_PER_WORKGROUP,WAVEFRONT_SIZE,AVAILABLE_LDS_BYTES,USED_LDS_BYTES,AVAILABLE_SGPRs,USED_SGPRs,\
SGPR_SPILLS,AVAILABLE_VGPRs,USED_VGPRs,VGPR_SPILLS,CL_WORKGROUP_X_DIMENSION,CL_WORKGROUP_Y_DIMENSION,\
CL_WORKGROUP_Z_DIMENSION,ISA_SIZE
gfx1030,0,256,32,65536,4096,106,22,0,256,41,N/A,N/A,N/A,N/A,1876
"""
OWN_CSV = """\
kernel,target,vector_registers,scalar_registers,lds_bytes,scratch_bytes_per_lane,workgroup_size
gemm,gfx942,120,48,32768,0,256
"scan<int, 4>",mali-g76,33,,,16,64
"""
OWN_JSON = json.dumps(
    [
        {
            "kernel": "gemm",
            "target": "gfx942",
            "resources": {"vector_registers": 120, "scalar_registers": 48, "lds_bytes": 32768},
            "scratch_bytes_per_lane": 0,
            "launch": {"workgroup_size": 256},
        },
        {
            "kernel": "scan<int, 4>",
            "target": "mali-g76",
            "registers": 33,
            "scratchBytesPerLane": 16,
            "workgroup_size": 64,
        },
    ],
    indent=2,
)
MALIOC = """\
Mali Offline Compiler v8.4.1 (Build abc123)

Configuration
=============

Hardware: Mali-G76 r0p0
Architecture: Bifrost
Driver: r44p0-00rel0
Shader type: Vulkan Compute

Main shader
===========

Work registers: 40 (62% used at 50% occupancy)
Uniform registers: 12 (18% used)
Stack spilling: false
16-bit arithmetic: 10%

                                A      LS       T    Bound
Total instruction cycles:    2.50    6.00    0.00       LS
"""
MALIOC_JSON = json.dumps(
    {
        "producer": {"name": "Mali Offline Compiler", "version": [7, 2, 0]},
        "shaders": [
            {
                "filename": "a[0].frag",
                "hardware": {"architecture": "Valhall", "core": "Mali-G78", "revision": "r1p1"},
                "shader": {"api": "OpenGL ES", "type": "Fragment"},
                "variants": [
                    {
                        "name": "Main",
                        "performance": {"total_cycles": {"cycle_count": [1.5, None]}},
                        "properties": [
                            {"name": "work_registers_used", "value": 64},
                            {"name": "uniform_registers_used", "value": 12},
                            {"name": "has_stack_spilling", "value": True},
                            {"name": "stack_spill_bytes", "value": 24},
                        ],
                    }
                ],
            }
        ],
    },
    indent=2,
)


def remark_lines(kernel, figure, location="k.hip:8:1", *, agprs=False, old=False, function=False):
    """One record, in which every count but the occupancy is `figure`."""
    fields = [
        f"Function Name: {kernel}",
        f"    {'SGPRs' if old else 'TotalSGPRs'}: {figure}",
        f"    VGPRs: {figure}",
        *([f"    AGPRs: {figure}"] if agprs else []),
        f"    ScratchSize [bytes/lane]: {figure}",
        *([] if old else ["    Dynamic Stack: False"]),
        "    Occupancy [waves/SIMD]: 8",
        f"    SGPRs Spill: {figure}",
        f"    VGPRs Spill: {figure}",
        *([] if function else [f"    LDS Size [bytes/block]: {figure}"]),
    ]
    return [f"{location}: remark: {field} [-Rpass-analysis=kernel-resource-usage]\n" for field in fields]


# Each sample, and the targets to ask for.
SAMPLES = {
    "radeonsi": ("a.shader_test - " + RADEONSI.format(lds=4) + "\n", ["gfx900"]),
    "radeonsi block": (RADEONSI_BLOCK, ["gfx900"]),
    "r600": (R600, ["cypress"]),
    "panfrost": (VALHALL, ["mali-g78"]),
    "fossilize": (FOSSILIZE, ["gfx1030"]),
    "rga": (RGA, []),
    "own csv": (OWN_CSV, []),
    "own json": (OWN_JSON, []),
    "malioc": (MALIOC, []),
    "malioc json": (MALIOC_JSON, []),
    "remarks": ("".join(remark_lines("first", 10) + remark_lines("second", 20)), ["gfx900"]),
}
