"""Writes the layer's generated files. Usage: generate.py VK_XML LAYER_BASE OUTPUT_FOLDER"""

import sys
from pathlib import Path

from declarations import Declarations
from registry import Registry
from shapes import Shapes

# The layer keeps deep copies of these, with all that they can lead to.
COPIED = ["VkGraphicsPipelineCreateInfo", "VkComputePipelineCreateInfo", "VkShaderCreateInfoEXT"]
# It changes copies of these chains, for which the size of each link is enough.
CHANGED = ["VkDeviceCreateInfo", "VkRayTracingPipelineCreateInfoKHR",
           "VkRayTracingPipelineCreateInfoNV", "VkSwapchainCreateInfoKHR", "VkPresentInfoKHR"]


def shape_files(registry: Registry) -> dict[str, str]:
    shapes = Shapes(registry)
    for name in COPIED:
        shapes.visit(name)
    copied = sorted(name for name, parts in shapes.parts.items() if parts)
    links = []
    for name in {*copied, *(each for root in CHANGED for each in shapes.extenders[root])}:
        tag = registry.tag_of(registry.types[name])
        if tag and not shapes.is_foreign(name):
            shape = f"SHAPE_{name}" if name in copied else "SHAPE_NONE"
            links.append((int(registry.value_of(tag)), name, shape))
    sizes = "".join(f"LINK({tag}, {name}, {shapes.size_of(name)}, {shape})\n"
                    for tag, name, shape in sorted(links))
    parts = "".join(f"SHAPE({name}" + "".join(f",\n    PART({part})" for part in shapes.parts[name])
                    + ")\n" for name in copied)
    return {"layouts.def": "\n".join(shapes.layouts.values()) + "\n",
            "links.def": sizes, "shapes.def": parts}


def main(xml: str, base: str, output: str) -> None:
    registry = Registry(xml)
    declarations = Declarations(registry)
    for line in Path(base, "vulkan_wanted.txt").read_text().splitlines():
        for name in line.partition("#")[0].split():
            declarations.add(name)
    notice = (f"/* Made by scripts/generate-vulkan from vk.xml, revision{registry.version}. "
              "Do not edit. */\n")
    for name, text in (shape_files(registry) | {"declarations.def": declarations.text()}).items():
        Path(output, name).write_text(notice + text)


if __name__ == "__main__":
    main(*sys.argv[1:])
