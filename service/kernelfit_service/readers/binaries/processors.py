"""The target that an ELF header names. Source: LLVM's AMDGPUUsage.rst, "ELF Code Object", "Header"."""

_PROCESSORS = {
    0x20: "gfx600",
    0x21: "gfx601",
    0x22: "gfx700",
    0x23: "gfx701",
    0x24: "gfx702",
    0x25: "gfx703",
    0x26: "gfx704",
    0x28: "gfx801",
    0x29: "gfx802",
    0x2A: "gfx803",
    0x2B: "gfx810",
    0x2C: "gfx900",
    0x2D: "gfx902",
    0x2E: "gfx904",
    0x2F: "gfx906",
    0x30: "gfx908",
    0x31: "gfx909",
    0x32: "gfx90c",
    0x33: "gfx1010",
    0x34: "gfx1011",
    0x35: "gfx1012",
    0x36: "gfx1030",
    0x37: "gfx1031",
    0x38: "gfx1032",
    0x39: "gfx1033",
    0x3A: "gfx602",
    0x3B: "gfx705",
    0x3C: "gfx805",
    0x3D: "gfx1035",
    0x3E: "gfx1034",
    0x3F: "gfx90a",
    0x40: "gfx940",
    0x41: "gfx1100",
    0x42: "gfx1013",
    0x43: "gfx1150",
    0x44: "gfx1103",
    0x45: "gfx1036",
    0x46: "gfx1101",
    0x47: "gfx1102",
    0x48: "gfx1200",
    0x49: "gfx1250",
    0x4A: "gfx1151",
    0x4B: "gfx941",
    0x4C: "gfx942",
    0x4E: "gfx1201",
    0x4F: "gfx950",
    0x51: "gfx9-generic",
    0x52: "gfx10-1-generic",
    0x53: "gfx10-3-generic",
    0x54: "gfx11-generic",
    0x55: "gfx1152",
    0x58: "gfx1153",
    0x59: "gfx12-generic",
    0x5A: "gfx1251",
    0x5F: "gfx9-4-generic",
}
_SETTINGS = {2: "-", 3: "+"}


def target_of(flags: int, code_object_version: int) -> str:
    """The target ID for these `e_flags`; empty for a processor that is newer than this table."""
    processor = _PROCESSORS.get(flags & 0xFF)
    if not processor:
        return ""
    if code_object_version == 3:
        # Version 3 has one bit for each feature, and cannot tell "off" from "not supported".
        settings = {"sramecc": "+" if flags & 0x200 else None, "xnack": "+" if flags & 0x100 else None}
    else:
        settings = {"sramecc": _SETTINGS.get(flags >> 10 & 3), "xnack": _SETTINGS.get(flags >> 8 & 3)}
    return processor + "".join(f":{feature}{sign}" for feature, sign in settings.items() if sign)
