"""Runs shaders that are only compiled, against what their comments expect.

docs/testing.md explains the format. scripts/case-test runs this.
"""

import argparse
import concurrent.futures
import dataclasses
import difflib
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

DIRECTIVE = re.compile(r"(?://|;) (\w+):(?: (.*))?")
MARK = re.compile(r"// (note |(whole |warning )?SCL-(\d+) ?)(.*?)(?= // |$)")
PLACE = re.compile(r"^(\S+?)(?::(\d+):(\d+))?: (error|warning|note): (.*?)(?: \[SCL-(\d+)\])?$",
                   re.MULTILINE)
TITLE = "// === "
FIRST_ASSEMBLER_FAULT = 3600
SECONDS_FOR_A_COMMAND = 200


class Mismatch(Exception):
    pass


class Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    severity: str
    text: str
    number: int


class Mark(NamedTuple):
    line: int
    severity: str
    number: int
    text: str


@dataclasses.dataclass
class Case:
    path: pathlib.Path
    title: str
    lines: list[str]


def demand(holds: object, complaint: str) -> None:
    if not holds:
        raise Mismatch(complaint)


def read_cases(path: pathlib.Path) -> Iterator[Case]:
    """What precedes the first title of a file that has titles only describes the file."""
    head, *titled = ("\n" + path.read_text(encoding="utf-8")).split("\n" + TITLE)
    if not titled:
        yield Case(path, "", head.split("\n")[1:])
    for text in titled:
        title, *lines = text.split("\n")
        yield Case(path, title, lines)


def diagnostics_in(messages: str) -> list[Diagnostic]:
    return [Diagnostic(file, int(line or 0), int(column or 0), severity, text, int(number or 0))
            for file, line, column, severity, text, number in PLACE.findall(messages)]


def renumber(ir: str) -> str:
    """Numbers values and blocks as they appear, so that the builder's own order is not held."""
    seen: dict[str, dict[str, int]] = {"%": {}, "@": {}}

    def rename(found: re.Match[str]) -> str:
        numbers = seen[found[1]]
        return f"{found[1]}{numbers.setdefault(found[2], len(numbers) + 1)}"

    return re.sub(r"([%@])(\d+)", rename, ir)


class Trial:
    """One case in a scratch folder, and what its last command printed."""

    def __init__(self, case: Case, folder: pathlib.Path, settings: argparse.Namespace):
        self.case = case
        self.folder = folder
        self.settings = settings
        self.name = case.path.name
        self.output = self.messages = ""
        # The directives are blanked, so that no pattern can match itself in a quoted source.
        self.source = "\n".join("" if DIRECTIVE.fullmatch(line) else line for line in case.lines)
        (folder / self.name).write_text(self.source.rstrip("\n"), encoding="utf-8")
        for included in case.path.parent.glob("include"):
            (folder / included.name).symlink_to(included.resolve())

    def run(self, status: int, *command: str) -> None:
        done = subprocess.run(command, cwd=self.folder, capture_output=True, check=False,
                              encoding="utf-8", errors="replace", timeout=SECONDS_FOR_A_COMMAND)
        self.output, self.messages = done.stdout, done.stderr
        demand(done.returncode == status and "Sanitizer" not in done.stderr,
               f"{shlex.join(command)} ended with {done.returncode}, not {status}\n{done.stderr}")

    def compile(self, status: int, *words: str) -> None:
        self.run(status, f"{self.settings.build}/bin/shaderc-lite", "--validate-ir", *words)

    # ---- Marks, which are about the compile with no flags

    def check_marks(self) -> None:
        marks, notes = [], []
        for line, text in enumerate(self.source.split("\n"), 1):
            for _, kind, number, words in MARK.findall(text):
                if number:
                    marks.append(Mark(0 if kind == "whole " else line,
                                      "warning" if kind == "warning " else "error",
                                      int(number), words))
                else:
                    notes.append(words)
        status = int(any(mark.severity == "error" for mark in marks))
        self.compile(status, self.name, "-o", "case.spv")
        found = [each for each in diagnostics_in(self.messages) if each.severity != "note"]
        unmarked = list(found)
        for mark in marks:
            fitting = [each for each in unmarked if mark.text in each.text and
                       (each.line, each.severity, each.number) == mark[:3]]
            demand(fitting, f"no diagnostic is {mark} in\n{self.messages}")
            unmarked.remove(fitting[0])
        demand(not unmarked, f"no comment expects {unmarked}")
        # A quoted line of the source has the comment itself.
        said = re.sub(r"(?m)^ *\d+ \|.*", "", self.messages)
        for note in notes:
            demand(note in said, f"nothing says '{note}' in\n{self.messages}")
        if status == 0:
            self.run(0, "spirv-val", "--target-env", "vulkan1.3", "case.spv")
        if self.name.endswith(".asm") and all(m.number < FIRST_ASSEMBLER_FAULT for m in marks):
            self.check_container(status, found)

    def check_container(self, status: int, from_text: list[Diagnostic]) -> None:
        """It has the listing's faults, each quoting its own line of the disassembly."""
        self.compile(0, "--assemble", self.name, "-o", "case.dxbc")
        self.compile(0, "--disassemble", "case.dxbc")
        listing = self.output.split("\n")
        self.compile(status, "case.dxbc", "-o", "case.spv")
        found = [each for each in diagnostics_in(self.messages) if each.severity != "note"]
        demand([each[3:] for each in found] == [each[3:] for each in from_text],
               f"the container has other faults:\n{self.messages}")
        for ours, theirs in zip(found, from_text):
            quoted = listing[ours.line - 1][ours.column - 1:]
            word = self.case.lines[theirs.line - 1][theirs.column - 1:].split()[0]
            demand(quoted.startswith(word) and quoted in self.messages,
                   f"the container's fault is not at '{word}':\n{self.messages}")

    # ---- Directives that run a command

    def flags(self, words: str) -> None:
        self.compile(0, *shlex.split(words), self.name, "-o", "-")

    def refused(self, words: str) -> None:
        self.compile(1, *shlex.split(words), self.name, "-o", "-")
        self.output = self.messages

    def decompile(self, _: str) -> None:
        if self.name.endswith(".spvasm"):
            self.run(0, "spirv-as", "--target-env", "vulkan1.3", self.name, "-o", "case.bin")
        else:
            self.compile(0, "--assemble", self.name, "-o", "case.bin")
        self.run(0, f"{self.settings.build}/lib/liveshader/liveshader-decompile", "case.bin")
        self.name = "decompiled.glsl"
        (self.folder / self.name).write_text(self.output, encoding="utf-8")

    def needs(self, features: str) -> None:
        for feature in features.split():
            self.refused(f"--no-feature={feature}")
            self.has(f"^{self.name}:.* the feature {feature}, .*SCL-1030")

    def spares(self, features: str) -> None:
        self.flags(" ".join(f"--no-feature={feature}" for feature in features.split()))

    def takes(self, limits: str) -> None:
        for limit in limits.split():
            name, value = limit.split("=")
            self.flags(f"--limit={limit}")
            self.refused(f"--limit={name}={int(value) + (1 if int(value) < 0 else -1)}")
            self.has(re.escape(f"({name}) [SCL-4012]"))

    # ---- Directives that look at what it printed

    def count(self, wanted: int, pattern: str) -> None:
        demand(self.output, "nothing was printed")
        found = sum(bool(re.search(pattern, line)) for line in self.output.splitlines())
        demand(found == wanted, f"{found} lines match in\n{self.output}")

    def has(self, pattern: str) -> None:
        demand(re.search(pattern, self.output, re.MULTILINE), f"no match in\n{self.output}")

    def prints(self, text: str) -> None:
        demand(self.output.split() == text.split(), f"it printed\n{self.output}")

    def places(self, text: str) -> None:
        found = ", ".join(f"{each.file}:{each.line}:{each.column} ".removeprefix(self.name + ":") +
                          (f"SCL-{each.number}" if each.number else each.severity)
                          for each in diagnostics_in(self.messages))
        demand(found == text, f"they are {found or 'none'}")

    def golden(self, name: str) -> None:
        path = self.case.path.with_name(f"{self.case.path.stem}.{name}")
        demand(self.output, "nothing was printed")
        made = renumber(self.output)
        if self.settings.update:
            path.write_text(made, encoding="utf-8")
        kept = path.read_text(encoding="utf-8") if path.exists() else ""
        change = difflib.unified_diff(kept.splitlines(True), made.splitlines(True), path.name)
        demand(kept == made, "".join(change) + "If that is right: scripts/case-test --update")

    def check(self) -> None:
        actions: dict[str, Callable[[str], None]] = {
            action.__name__: action
            for action in (self.flags, self.refused, self.decompile, self.needs, self.spares,
                           self.takes, self.has, self.prints, self.places, self.golden)}
        steps = [(found[1], found[2] or "") for line in self.case.lines
                 if (found := DIRECTIVE.fullmatch(line))]
        demand(steps or MARK.search(self.source.replace("\n", " ")), "the case expects nothing")
        # Text for the preprocessor alone, and SPIR-V assembly, are no shaders for the compiler.
        if not steps or not ("-E" in steps[0][1].split() or steps[0][0] == "decompile"):
            self.check_marks()
        self.output = ""
        for label, rest in steps:
            try:
                if label.isdigit():
                    self.count(int(label), rest)
                else:
                    demand(label in actions, "there is no such directive")
                    actions[label](rest)
            except Mismatch as mismatch:
                raise Mismatch(f"{label}: {rest}\n{mismatch}") from None


def try_case(case: Case, settings: argparse.Namespace) -> bool:
    name = f"{os.path.relpath(case.path)}{case.title and ': '}{case.title}"
    with tempfile.TemporaryDirectory() as folder:
        try:
            Trial(case, pathlib.Path(folder), settings).check()
        except Mismatch as mismatch:
            sys.stderr.write(f"{name}: {mismatch}\n")
            sys.stdout.write(f"fail {name}\n")
            return False
    sys.stdout.write(f"pass {name}\n")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the golden files again")
    parser.add_argument("build", help="the absolute path of a build tree")
    parser.add_argument("paths", nargs="+", type=pathlib.Path, metavar="FILE-OR-FOLDER")
    settings = parser.parse_args()
    files = [file for path in settings.paths
             for file in (sorted(path.iterdir()) if path.is_dir() else [path])
             if not file.is_dir() and file.suffix != ".ir"]
    cases = [case for file in files for case in read_cases(file)]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda case: try_case(case, settings), cases))
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
