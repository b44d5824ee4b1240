/* Reads the constant buffers of an RDEF chunk. */
#include "definitions.hpp"

extern "C" {
#include "runtimes/container.h"
}

#include <algorithm>
#include <string_view>

namespace
{

constexpr uint32_t most_registers = 4096;
constexpr uint32_t most_depth = 8;
constexpr size_t most_name_bytes = 200;

/* D3D_SHADER_VARIABLE_CLASS */
enum {
    CLASS_COLUMN_MAJOR = 3,
    CLASS_STRUCT = 5,
};

/* D3D_SHADER_VARIABLE_TYPE. Doubles and objects are left out. */
const std::map<uint32_t, number_kind> kinds = {
    {1, number_kind::unsigned_integer},  {2, number_kind::signed_integer},
    {3, number_kind::floating},          {19, number_kind::unsigned_integer},
    {53, number_kind::floating},         {54, number_kind::floating},
    {55, number_kind::signed_integer},   {56, number_kind::signed_integer},
    {57, number_kind::unsigned_integer},
};

byte_span span_of(std::string_view bytes)
{
    return {reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size()};
}

class reader
{
  public:
    explicit reader(std::string_view definitions) : chunk(definitions)
    {
    }

    constant_layouts read_buffers()
    {
        const uint64_t variable_bytes = (word(16) >> 8 & 0xff) >= 5 ? 40 : 24;
        constant_layouts layouts;
        for (uint64_t i = 0; i < word(0) && take_step(); i++) {
            const uint64_t buffer = word(4) + 24 * i;
            if (word(buffer + 20) != 0) /* a texture buffer, or a structured buffer's element */
                continue;
            constant_layout layout = {std::min(word(buffer + 12) / 16, most_registers), {}};
            for (uint64_t j = 0; j < word(buffer + 4) && take_step(); j++) {
                const uint64_t variable = word(buffer + 8) + variable_bytes * j;
                read_type({name_at(variable), word(variable + 4), {}, 0}, word(variable + 16),
                          layout.members);
            }
            layouts.emplace(name_at(buffer), std::move(layout));
        }
        return layouts;
    }

  private:
    struct place {
        std::string name;
        uint32_t offset;
        std::vector<dimension> dimensions;
        uint32_t depth;
    };

    std::string_view chunk;
    uint32_t steps_left = 100000; /* types can refer to each other */

    bool take_step()
    {
        return steps_left && steps_left--;
    }

    uint32_t word(uint64_t offset) const
    {
        return span_word_at(span_of(chunk), offset);
    }

    std::string name_at(uint64_t pointer) const
    {
        const std::string_view rest =
            chunk.substr(std::min<size_t>(word(pointer), chunk.size()), most_name_bytes);
        return std::string(rest.substr(0, rest.find('\0')));
    }

    /* These return how many registers it reaches into. */
    uint32_t read_type(place at, uint64_t type, std::vector<constant_member> &members)
    {
        const uint32_t elements = word(type + 8) & 0xffff;
        const size_t first = members.size(), level = at.dimensions.size();
        if (elements)
            at.dimensions.push_back({elements, 1});
        const uint32_t size = (word(type) & 0xffff) == CLASS_STRUCT
                                  ? read_struct(at, type, members)
                                  : read_numbers(at, type, members);
        for (size_t i = first; elements && i < members.size(); i++)
            members[i].dimensions[level].stride = size;
        return std::min(size * std::max(elements, 1U), most_registers);
    }

    uint32_t read_struct(const place &at, uint64_t type, std::vector<constant_member> &members)
    {
        uint32_t size = 1;
        for (uint64_t i = 0; i < word(type + 8) >> 16 && at.depth < most_depth && take_step();
             i++) {
            const uint64_t member = word(type + 12) + 12 * i;
            const uint32_t offset = word(member + 8) % (16 * most_registers);
            const place inner = {at.name + "_" + name_at(member), at.offset + offset, at.dimensions,
                                 at.depth + 1};
            size = std::max(size, offset / 16 + read_type(inner, word(member + 4), members));
        }
        return size;
    }

    uint32_t read_numbers(const place &at, uint64_t type,
                          std::vector<constant_member> &members) const
    {
        uint32_t registers = word(type + 4) & 0xffff, components = word(type + 4) >> 16;
        if ((word(type) & 0xffff) == CLASS_COLUMN_MAJOR)
            std::swap(registers, components);
        registers = std::clamp(registers, 1U, 4U);
        const auto kind = kinds.find(word(type) >> 16);
        const uint32_t first_component = at.offset / 4 % 4;
        if (kind != kinds.end() && components && first_component + components <= 4 &&
            at.offset / 16 < most_registers) {
            members.push_back({at.name, kind->second, at.offset / 16, first_component, components,
                               at.dimensions});
            if (registers > 1)
                members.back().dimensions.push_back({registers, 1});
        }
        return registers;
    }
};

} // namespace

constant_layouts read_constant_layouts(const std::string &container)
{
    const byte_span chunk =
        container_chunk(container_open(container.data(), container.size()), "RDEF");
    return reader({reinterpret_cast<const char *>(chunk.bytes), chunk.size}).read_buffers();
}
