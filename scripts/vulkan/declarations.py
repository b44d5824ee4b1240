"""Declares the wanted names, and what they need, for headers that lack them."""

import re
from itertools import groupby

from registry import Member, Registry, members_of, name_of

OLDEST_HEADERS_HAVE = {f"VK_VERSION_1_{minor}" for minor in range(4)}


class Declarations:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.seen: set[str] = set()
        self.blocks: list[tuple[list[str], str]] = []

    def add(self, name: str) -> None:
        providers = self.registry.providers.get(name, [])
        if name in self.seen or OLDEST_HEADERS_HAVE.intersection(providers):
            return
        self.seen.add(name)
        if not providers:
            raise ValueError(f"no version or extension provides {name}")
        if name in self.registry.commands:
            text = self._command(name)
        elif name in self.registry.types:
            text = self._type(name)
        else:
            text = self._value(name)
        self.blocks.append((providers, text))

    def text(self) -> str:
        return "".join(
            "\n#if " + " && ".join(f"!defined({macro})" for macro in providers) + "\n"
            + "".join(text + "\n" for _, text in blocks) + "#endif\n"
            for providers, blocks in groupby(self.blocks, key=lambda block: block[0]))

    def _oldest_spelling(self, name: str) -> str:
        """A promoted name is in more headers as its extension spelled it."""
        if OLDEST_HEADERS_HAVE.intersection(self.registry.providers.get(name, [])):
            return name
        everything = self.registry.types | self.registry.values
        return next((alias for alias, each in everything.items() if each.get("alias") == name
                     and alias in self.registry.providers and not each.get("deprecated")), name)

    def _member(self, member: Member, holder: str = "") -> str:
        spelling = member.type
        real = self.registry.real_type(member.type)
        category = real.get("category")
        if category == "bitmask":
            spelling = "VkFlags64" if self.registry.is_wide(member.type) else "VkFlags"
        elif category in ("struct", "union", "enum", "handle") and member.type != holder:
            spelling = self._oldest_spelling(member.type)
            self.add(spelling)
        return self.registry.with_numbers(re.sub(rf"\b{member.type}\b", spelling, member.text))

    def _command(self, name: str) -> str:
        command = self.registry.commands[name]
        command = self.registry.commands[command.get("alias", name)]
        parameters = ", ".join(map(self._member, members_of(command, "param")))
        return f"typedef {command.findtext('proto/type')} (VKAPI_PTR *PFN_{name})({parameters});"

    def _type(self, name: str) -> str:
        real = self.registry.real_type(name)
        category = real.get("category")
        if category == "handle":
            return f"{real.findtext('type')}({name})"
        if category == "enum":
            names = [name_of(each) for each in self.registry.enums[name_of(real)].iterfind("enum")]
            self.seen.update(names)
            rows = [f"{each} = {self.registry.value_of(each)}," for each in names]
        else:
            rows = [self._member(each, name) + ";" for each in members_of(real)]
            tag = self.registry.tag_of(real)
            if tag:
                self.add(self._oldest_spelling(tag) if name != name_of(real) else tag)
        body = "".join(f"    {row}\n" for row in rows)
        return f"typedef {category} {name} {{\n{body}}} {name};"

    def _value(self, name: str) -> str:
        value = self.registry.value_of(name)
        extended = self.registry.values[name].get("extends", "")
        if value.startswith("0x"):
            return f"#define {name} {value}{'ULL' if int(value, 16) >> 32 else 'U'}"
        return f"#define {name} (({extended}){value})" if extended else f"#define {name} {value}"
