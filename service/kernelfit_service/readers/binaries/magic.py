"""How each kind of binary begins. Telling them apart imports none of their readers."""

HEAD_BYTES = 32

ELF = b"\x7fELF"
STATIC_ARCHIVE = b"!<arch>\n"
ZIP = b"PK\x03\x04"
WINDOWS_IMAGE = b"MZ"
WINDOWS = (WINDOWS_IMAGE, b"\x64\x86")
PLAIN_BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"
COMPRESSED_BUNDLE = b"CCOB"
OFFLOAD_PACKAGE = b"\x10\xff\x10\xad"
BUNDLES = (PLAIN_BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_PACKAGE)
BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")

CONTAINERS = (ELF, STATIC_ARCHIVE, ZIP, *BUNDLES, *WINDOWS)
