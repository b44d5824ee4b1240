#!/usr/bin/env python3
"""Collect the Vulkan GLSL of one git revision, each shader with its includes in place.

Usage: collect_glsl.py GIT_DIR OUT_DIR REV [FOLDER/ ...] [A=1,B=2 ...]
Keeps what glslangValidator accepts, from those folders if any are named, and lists the rest on
stdout. A shader that fails as written is tried again with each set of macros (a build's -D) placed
after #version, until one works. A set with {X|Y} in it gives a variant for each choice.
"""

import os
import posixpath
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

STAGES = "vert|frag|comp|geom|tes[ce]|mesh|task|rgen|r[ca]hit|rmiss|rint|rcall"
SHADER_PATH = re.compile(rf"(.*)\.({STAGES})(\.glsl)?")
# Generated text, other languages, and inputs that were made to break a compiler.
SKIPPED_PATH = re.compile(r"^reference/|\.asm\.|/hlsl/|fuzz|crash|security", re.IGNORECASE)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)

CHOICES = re.compile(r"\{(.*)\}")


def slang_stages(source: str) -> Iterator[tuple[str, str]]:
    """libretro's files hold shared text, and then each stage after a pragma."""
    shared, *parts = re.split(r"(?m)^#pragma stage (vert|frag).*", source)
    for stage in ("vert", "frag"):
        own = [text for name, text in zip(parts[::2], parts[1::2]) if name == stage]
        if own:
            yield stage, shared + "".join(own)


class Tree:
    """The files of a revision. Text is Latin-1 so that every byte survives."""

    def __init__(self, git_dir: str, rev: str) -> None:
        self.git = ["git", "-C", git_dir]
        self.rev = rev
        self.texts: dict[str, str] = {}
        names = subprocess.check_output([*self.git, "ls-tree", "-rz", "--name-only", rev])
        paths = os.fsdecode(names).split("\0")
        self.paths = sorted(path for path in paths if path and not SKIPPED_PATH.search(path))

    def read(self, path: str) -> str:
        if path not in self.texts:
            blob = subprocess.check_output([*self.git, "cat-file", "blob", f"{self.rev}:{path}"])
            self.texts[path] = blob.decode("latin-1")
        return self.texts[path]

    def resolve(self, name: str, parent: str) -> str | None:
        """The file beside `parent`, else the nearest one with that name (stands in for -I)."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(parent), name))
        if beside in self.paths:
            return beside
        found = [p for p in self.paths if f"/{p}".endswith(f"/{name}")]
        if not found:
            return None
        return max(found, key=lambda p: len(posixpath.commonprefix([p, parent])))

    def inline(self, path: str, stack: tuple[str, ...] = ()) -> str:
        def expand(match: re.Match[str]) -> str:
            target = self.resolve(match[1], path)
            if target is None:
                return match[0]  # harmless in a dead #if branch, rejected otherwise
            return "" if target in stack else self.inline(target, (*stack, path)) + "\n"

        return INCLUDE.sub(expand, self.read(path))

    def shaders(self, folders: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
        """Yields (path without extension, stage, source)."""
        for path in self.paths:
            if folders and not path.startswith(folders):
                continue
            if match := SHADER_PATH.fullmatch(path):
                yield match[1], match[2], self.inline(path)
            elif path.endswith(".slang"):
                for stage, source in slang_stages(self.inline(path)):
                    yield path.removesuffix(".slang"), stage, source


def variants(source: str, macros: str) -> Iterator[tuple[str, str]]:
    """Yields (what the variant adds to the name, source)."""
    choices = CHOICES.search(macros)
    for choice in choices[1].split("|") if choices else [""]:
        chosen = CHOICES.sub(choice, macros).split(",")
        defines = "".join(f"#define {m.replace('=', ' ', 1)}\n" for m in chosen if m)
        text = re.sub(r"(?m)^#version.*\n", lambda line: line[0] + defines, source, count=1)
        yield choice and f".{choice}", text


def first_error(stage: str, source: str) -> str | None:
    command = ["glslangValidator", "-V", "--target-env", "vulkan1.3", "-o", os.devnull]
    command += ["--stdin", "-S", stage]
    result = subprocess.run(command, input=source.encode("latin-1"), capture_output=True)
    if result.returncode == 0:
        return None
    error = re.search(r"ERROR.*", result.stdout.decode("latin-1"))
    return error[0] if error else f"exit {result.returncode}"


def main(git_dir: str, out_dir: str, rev: str, *words: str) -> None:
    folders = tuple(word for word in words if word.endswith("/"))
    macro_sets = [word for word in words if word not in folders]
    out = Path(out_dir)
    out.mkdir(parents=True, exist_ok=True)
    seen: set[tuple[str, str]] = set()
    for stem, stage, source in Tree(git_dir, rev).shaders(folders):
        key = (stage, " ".join(source.split()))
        if key in seen:
            continue
        seen.add(key)
        name = re.sub(r"[^\w.+-]", "_", stem.replace("/", "__"))
        for macros in ("", *macro_sets):
            errors = []
            for variant, text in variants(source, macros):
                errors.append(first_error(stage, text))
                if not errors[-1]:
                    (out / f"{name}{variant}.{stage}").write_bytes(text.encode("latin-1"))
            if not all(errors):
                break
        else:
            print(f"{stem}.{stage}\t{errors[0]}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
