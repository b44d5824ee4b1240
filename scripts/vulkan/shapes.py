"""Describes structs in C's own types, so that they can be copied under any version of the headers.

The compiler works out sizes and offsets for the machine at hand.
"""

import re
from xml.etree.ElementTree import Element

from registry import Member, Registry, members_of, name_of

NUMBERS = re.compile(r"u?int\d+_t|size_t|char|float|double|int")


def is_opaque(member: Member) -> bool:
    """Whether it points at something whose size the registry does not give."""
    return member.text.count("*") > 1 or (
        member.type == "void" and member.name != "pNext" and not member.element.get("len"))


class Shapes:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.layouts: dict[str, str] = {}  # C's definition of each, after those that it holds
        self.parts: dict[str, list[str]] = {}  # what a deep copy must visit in each
        self.extenders: dict[str, list[str]] = {}
        for name, each in registry.types.items():
            for extended in each.get("structextends", "").split(","):
                if name in registry.providers:
                    self.extenders.setdefault(extended, []).append(name)

    def _plain_type(self, name: str) -> str:
        real = self.registry.real_type(name)
        category = real.get("category")
        if NUMBERS.fullmatch(name):
            return name
        if category in ("struct", "union"):
            return self.lay_out(name_of(real))
        if category in ("enum", "bitmask"):
            return "uint64_t" if self.registry.is_wide(name) else "uint32_t"
        if category == "handle":
            return "void *" if real.findtext("type") == "VK_DEFINE_HANDLE" else "uint64_t"
        if category == "funcpointer":
            return "void *"
        if category == "basetype" and real.findtext("type"):
            return self._plain_type(real.findtext("type", ""))
        raise ValueError(f"the size of {name} is unknown")

    def _field(self, member: Member) -> str:
        suffix = self.registry.with_numbers(member.text.rpartition(member.name)[2])
        plain = "void *" if member.is_pointer else self._plain_type(member.type)
        return f"{plain}{'' if plain.endswith('*') else ' '}{member.name}{suffix};"

    def lay_out(self, name: str) -> str:
        if name not in self.layouts:
            struct = self.registry.types[name]
            fields = " ".join(map(self._field, members_of(struct)))
            self.layouts[name] = f"typedef {struct.get('category')} {{ {fields} }} plain_{name};"
        return f"plain_{name}"

    def is_foreign(self, name: str) -> bool:
        """Whether it holds a type from another platform's header."""
        held = [self.registry.real_type(each.type) for each in members_of(self.registry.types[name])
                if not each.is_pointer]
        return any(each.get("requires", "").endswith(".h") for each in held)

    def size_of(self, name: str) -> str:
        """Most structs are a row of 32-bit words, and need no definition."""
        members = members_of(self.registry.types[name])[2:]
        if all(self._field(each) == f"uint32_t {each.name};" for each in members):
            return f"WORDS({len(members)})"
        return f"sizeof({self.lay_out(name)})"

    def _count(self, holder: str, member: Member) -> str:
        length = member.element.get("altlen") or member.element.get("len", "1").split(",")[0]
        if length == "1":
            return "ONE"
        found = re.fullmatch(r"\(?(\w+)(?: \+ \d+\))?(?: / (\d+))?", length)
        if not found:
            raise ValueError(f"the length of {holder}::{member.name} is {length}")
        return f"COUNTED({holder}, {found[1]}, {found[2] or 1})"

    def _part(self, holder: str, member: Member, path: str) -> str | None:
        real: Element = self.registry.real_type(member.type)
        place = f"{holder}, {path}"
        is_struct = real.get("category") == "struct"
        if member.name == "pNext":
            return f"CHAIN({place})"
        if member.element.get("len") == "null-terminated":
            return f"STRING({place})"
        if is_opaque(member):
            raise ValueError(f"{holder}::{member.name} cannot be copied")
        if is_struct and self.visit(name_of(real)):
            if member.is_pointer:
                return f"STRUCTS({place}, {name_of(real)}, {self._count(holder, member)})"
            return f"NESTED({place}, {name_of(real)})"
        if not member.is_pointer:
            return None
        element = "char" if member.type == "void" else self._plain_type(member.type)
        return f"DATA({place}, {element}, {self._count(holder, member)})"

    def _parts(self, holder: str, member: Member) -> list[str]:
        selector = member.element.get("selector")
        if not selector:
            part = self._part(holder, member, member.name)
            return [part] if part else []
        found = []
        for choice in members_of(self.registry.real_type(member.type)):
            part = self._part(holder, choice, f"{member.name}.{choice.name}")
            for value in choice.element.get("selection", "").split(",") if part else []:
                found.append(f"{part}, WHEN({holder}, {selector}, {self.registry.value_of(value)})")
        return found

    def visit(self, name: str) -> bool:
        """Adds a struct and all that it can lead to. False if it is plain data."""
        if name not in self.parts:
            self.lay_out(name)
            self.parts[name] = []
            for member in members_of(self.registry.types[name]):
                self.parts[name] += self._parts(name, member)
            for extender in self.extenders.get(name, []):
                if not any(map(is_opaque, members_of(self.registry.types[extender]))):
                    self.visit(extender)
        return bool(self.parts[name])
