#!/usr/bin/env python3
"""Extract the DXBC shaders (models 4.0-5.1) that one git revision holds.

Usage: extract_dxbc.py GIT_DIR OUT_DIR [REV]
Writes OUT_DIR/<profile>-<sha1[:12]>.dxbc and OUT_DIR/INDEX.tsv (file, first path in the repo).
"""

import hashlib
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

STAGES = ("ps", "vs", "gs", "hs", "ds", "cs")
MODELS = ((4, 0), (4, 1), (5, 0), (5, 1))
FOREIGN_CHUNKS = {b"DXIL", b"FX10", b"LIBF", b"LIBH", b"LFS0"}
SKIPPED_PATH = re.compile(r"fuzz|crash|security", re.IGNORECASE)
COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)
NUMBER = re.compile(rb"0[xX][0-9a-fA-F]+|[0-9]+")
# "DXBC" as the first elements of a C array, up to the closing bracket; keyed by struct format.
ARRAYS = {
    "I": re.compile(rb"0x43425844[^}\]]*"),
    "B": re.compile(rb"(?:0x44|68),\s*(?:0x58|88),\s*(?:0x42|66),\s*(?:0x43|67),[^}\]]*"),
}


def files(git_dir: str, rev: str) -> Iterator[tuple[str, bytes]]:
    """Yield (path, content) in tree order, leaving out blobs that the repository lacks."""
    git = ["git", "-C", git_dir]
    tree = subprocess.check_output([*git, "ls-tree", "-rz", rev]).decode(errors="replace")
    pipe = subprocess.PIPE
    with subprocess.Popen([*git, "cat-file", "--batch"], stdin=pipe, stdout=pipe) as cat:
        assert cat.stdin and cat.stdout
        for entry in tree.split("\0")[:-1]:
            meta, path = entry.split("\t", 1)
            _, kind, oid = meta.split()
            if kind != "blob" or SKIPPED_PATH.search(path):
                continue
            cat.stdin.write(f"{oid}\n".encode())
            cat.stdin.flush()
            size = cat.stdout.readline().split()[-1]
            if size != b"missing":
                yield path, cat.stdout.read(int(size) + 1)[:-1]


def candidates(content: bytes) -> Iterator[memoryview]:
    """Yield every run of bytes that starts with "DXBC", whether raw or spelled as a C array."""
    for magic in re.finditer(b"DXBC", content):
        yield memoryview(content)[magic.start():]
    if b"\0" in content:
        return
    text = COMMENT.sub(b" ", content)
    for code, pattern in ARRAYS.items():
        for array in pattern.findall(text):
            values = [int(n, 16 if b"x" in n.lower() else 10) for n in NUMBER.findall(array)]
            if max(values) < 256 ** struct.calcsize(code):
                data = struct.pack(f"<{len(values)}{code}", *values)
                for magic in re.finditer(b"DXBC", data):
                    yield memoryview(data)[magic.start():]


def shader(data: memoryview) -> tuple[str, bytes] | None:
    """Return (profile, container) if data starts with a whole container of a single shader."""
    chunks: dict[bytes, memoryview] = {}
    try:
        version, size, count = struct.unpack_from("<3I", data, 20)
        if version != 1 or size > len(data):
            return None
        data = data[:size]
        for offset in struct.unpack_from(f"<{count}I", data, 32):
            tag, length = struct.unpack_from("<4sI", data, offset)
            if offset + 8 + length > size:
                return None
            chunks[tag] = data[offset + 8:][:length]
        model, stage = struct.unpack_from("<2H", chunks.get(b"SHEX") or chunks[b"SHDR"])
    except (struct.error, KeyError):
        return None
    major, minor = divmod(model, 16)
    if FOREIGN_CHUNKS & chunks.keys() or stage >= len(STAGES) or (major, minor) not in MODELS:
        return None
    return f"{STAGES[stage]}_{major}_{minor}", bytes(data)


def main(git_dir: str, out_dir: str, rev: str = "HEAD") -> None:
    out = Path(out_dir)
    out.mkdir(parents=True, exist_ok=True)
    index: dict[str, str] = {}
    for path, content in files(git_dir, rev):
        for profile, blob in filter(None, map(shader, candidates(content))):
            name = f"{profile}-{hashlib.sha1(blob).hexdigest()[:12]}.dxbc"
            if name not in index:
                index[name] = path
                (out / name).write_bytes(blob)
    (out / "INDEX.tsv").write_text("".join(f"{n}\t{p}\n" for n, p in sorted(index.items())))
    print(f"{len(index)} shaders in {out}")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
