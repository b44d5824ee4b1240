"""Reads vk.xml: Vulkan's types, values and commands, and what provides each."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, parse


@dataclass
class Member:
    name: str
    type: str
    text: str  # the whole declaration
    element: Element

    @property
    def is_pointer(self) -> bool:
        return "*" in self.text


def for_vulkan(element: Element, attribute: str = "api") -> bool:
    return "vulkan" in element.get(attribute, "vulkan").split(",")


def name_of(element: Element) -> str:
    return element.get("name") or element.findtext(".//name") or ""


def members_of(holder: Element, tag: str = "member") -> list[Member]:
    found = []
    for element in filter(for_vulkan, holder.findall(tag)):
        parts = [element.text or ""]
        for child in element:
            parts += [child.text or "" if child.tag != "comment" else "", child.tail or ""]
        text = re.sub(r"\s+", " ", "".join(parts)).strip()
        found.append(Member(name_of(element), element.findtext("type", ""), text, element))
    return found


class Registry:
    def __init__(self, path: str) -> None:
        root = parse(path).getroot()
        self.types = {name_of(each): each for each in root.iterfind("types/type")
                      if for_vulkan(each)}
        self.commands = {name_of(each): each for each in root.iterfind("commands/command")
                         if for_vulkan(each)}
        self.enums = {name_of(each): each for each in root.iterfind("enums")}
        self.values = {name_of(each): each for each in root.iterfind("enums/enum")}
        self.providers: dict[str, list[str]] = {}
        self.version = self.types["VK_HEADER_VERSION"][-1].tail or ""
        for feature in filter(for_vulkan, root.iterfind("feature")):
            self._read_requirements(feature)
        for extension in root.iterfind("extensions/extension"):
            if for_vulkan(extension, "supported"):
                self._read_requirements(extension)

    def _read_requirements(self, provider: Element) -> None:
        # The header merges the parts of a version under one macro.
        macro = re.sub(r"^VK_[A-Z]+_VERSION_", "VK_VERSION_", name_of(provider))
        for block in filter(for_vulkan, provider.iterfind("require")):
            for each in filter(for_vulkan, block):
                if macro not in self.providers.setdefault(name_of(each), []):
                    self.providers[name_of(each)].append(macro)
                if each.tag == "enum" and {"offset", "bitpos", "value", "alias"} & set(each.keys()):
                    each.attrib.setdefault("extnumber", provider.get("number", ""))
                    self.values.setdefault(name_of(each), each)

    def real_type(self, name: str) -> Element:
        alias = self.types[name].get("alias")
        return self.real_type(alias) if alias else self.types[name]

    def value_of(self, name: str) -> str:
        value = self.values[name].attrib
        if "alias" in value:
            return self.value_of(value["alias"])
        if "bitpos" in value:
            return hex(1 << int(value["bitpos"]))
        if "offset" in value:
            number = 10**9 + 1000 * (int(value["extnumber"]) - 1) + int(value["offset"])
            return value.get("dir", "") + str(number)
        return value["value"]

    def tag_of(self, struct: Element) -> str | None:
        """The name of the struct's sType."""
        first = struct.find("member")
        return None if first is None else first.get("values")

    def is_wide(self, name: str) -> bool:
        """Whether a mask, or its bits, have 64 of them."""
        real = self.real_type(name)
        bits = self.enums.get(name_of(real))
        return real.findtext("type") == "VkFlags64" or (
            bits is not None and bits.get("bitwidth") == "64")

    def with_numbers(self, text: str) -> str:
        """Spells out the constants that give the lengths of arrays."""
        return re.sub(r"\[(VK_\w+)\]", lambda found: f"[{self.value_of(found[1])}]", text)
