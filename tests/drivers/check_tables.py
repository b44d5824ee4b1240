"""Holds the compiler's and the layer's tables of features and limits against vk.xml.

usage: check_tables.py CHECKOUT VK_XML
"""

import re
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, parse

SPIRV_OF_VULKAN = {0: 10, 1: 13, 2: 15, 3: 16, 4: 16}
NEVER_CORE = 9


def rows(path: Path, macro: str) -> list[list[str]]:
    found = re.findall(rf"^{macro}\((.*)\)$", path.read_text(), re.MULTILINE)
    assert found, f"{path} has no row {macro}"
    return [[cell.strip().strip('"') for cell in row.split(",")] for row in found]


class Registry:
    def __init__(self, root: Element) -> None:
        self.capabilities = {c.attrib["name"]: list(c) for c in root.iter("spirvcapability")}
        self.spirv_extensions = {e.attrib["name"]: list(e) for e in root.iter("spirvextension")}
        self.extensions = {e.attrib["name"]: e for e in root.findall("extensions/extension")}
        structs = root.findall("types/type[@category='struct']")
        self.aliases = {s.attrib["name"]: s.get("alias", s.attrib["name"]) for s in structs}
        self.members = {
            s.attrib["name"]: {m.text for m in s.findall("member/name")} for s in structs
        }

    def enables_of(self, capability: str) -> list[Element]:
        """A vendor's capability goes by its later name once it is promoted."""
        names = [capability] + [re.sub("(NV|EXT)$", later, capability) for later in ("EXT", "KHR")]
        return next((self.capabilities[name] for name in names if name in self.capabilities), [])

    def structs_of(self, extension: str) -> set[str]:
        names = [t.attrib["name"] for t in self.extensions[extension].findall("require/type")]
        return {self.aliases[name] for name in names if name in self.aliases}

    def names_that_give(self, enable: Element) -> set[str | None]:
        """An extension stands for its features, and they for it."""
        if "extension" in enable.attrib:
            extension = enable.attrib["extension"]
            return {extension, *(m for s in self.structs_of(extension) for m in self.members[s])}
        if bit := re.fullmatch(r"VK_SUBGROUP_FEATURE_(\w+)_BIT", enable.get("value", "")):
            return {"subgroup" + bit[1].title().replace("_", "")}
        if enable.get("version") == "VK_VERSION_1_0":
            return {""}
        extensions = set(enable.get("requires", "").split(",")) & set(self.extensions)
        return {enable.get("feature"), enable.get("member"), *extensions}


def check_compiler(root: Path, registry: Registry) -> list[str]:
    faults = []
    told = "".join(path.read_text() for path in (root / "layer/state").glob("device_*"))
    known = set(registry.extensions).union(*registry.members.values())
    table = rows(root / "shaderc-lite/base/features.def", "FEATURE")
    for name, device, capability, extension, core, _ in table:
        enables = registry.enables_of(capability)
        gives = {each for enable in enables for each in registry.names_that_give(enable)}
        if device not in (gives if capability != "Shader" else known | {""}):
            faults.append(f"{name}: by vk.xml, '{device}' does not give {capability}")
        if device and not re.search(rf"\b{device}\b", told):
            faults.append(f"{name}: the layer never tells the compiler of {device}")
        if not extension:
            continue
        enables = registry.spirv_extensions.get("SPV_" + extension, [])
        minors = [int(e.attrib["version"][-1]) for e in enables if "version" in e.attrib]
        if not enables:
            faults.append(f"{name}: Vulkan does not take SPV_{extension}")
        elif int(core) and not any(SPIRV_OF_VULKAN[minor] >= int(core) for minor in minors):
            faults.append(f"{name}: SPV_{extension} is not core where SPIR-V {core} is")
    for _, limit in rows(root / "shaderc-lite/base/device_limits.def", "DEVICE_LIMIT"):
        if limit.split("[")[0] not in known or limit not in told:
            faults.append(f"{limit} is not Vulkan's, or the layer never tells the compiler of it")
    return faults


def is_met(depends: str, minor: int, extensions: set[str]) -> bool:
    """In vk.xml, '+' is and, ',' is or, and neither binds more tightly."""
    while inner := re.search(r"\(([^()]*)\)", depends):
        met = is_met(inner[1], minor, extensions)
        depends = depends.replace(inner[0], "VK_VERSION_1_0" if met else "NOTHING")
    met = True
    for operator, name in re.findall(r"([+,]?)(\w+)", depends):
        has = int(name[-1]) <= minor if name.startswith("VK_VERSION") else name in extensions
        met = met or has if operator == "," else met and has
    return met


def check_layer(root: Path, registry: Registry) -> list[str]:
    """An extension that the layer enables without what it depends on makes the device invalid."""
    faults = []
    path = root / "layer/state/device_features.def"
    added = {row[0] for row in rows(path, "MERGED") + rows(path, "FEATURE") if row[-1] != "SEE"}
    groups = [group for group in rows(path, "GROUP") if group[3]]
    beside = {group[3] for group in groups if group[0] in added}
    beside.add("VK_KHR_get_physical_device_properties2")
    for name, struct, _, extension, core, least in groups:
        about = registry.extensions[extension]
        promoted = about.get("promotedto", "")
        if int(core) != (int(promoted[-1]) if promoted.startswith("VK_VERSION") else NEVER_CORE):
            faults.append(f"{name}: {extension} was promoted to '{promoted}'")
        if registry.aliases["VkPhysicalDevice" + struct] not in registry.structs_of(extension):
            faults.append(f"{name}: {extension} does not bring {struct}")
        if name in added and not is_met(about.get("depends", ""), int(least), beside):
            faults.append(f"{name}: on Vulkan 1.{least}, {extension} needs {about.get('depends')}")
    return faults


def main() -> int:
    root, xml = Path(sys.argv[1]), Path(sys.argv[2])
    registry = Registry(parse(xml).getroot())
    faults = check_compiler(root, registry) + check_layer(root, registry)
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
