/* The sizes of Vulkan's structs, and deep copies of them, from tables that vk.xml gives. */
#include "structs.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#include "generated/layouts.def"

typedef enum part_kind {
    PART_END,
    PART_CHAIN,
    PART_STRING,
    PART_DATA,    /* a pointer to elements that hold no pointers */
    PART_STRUCTS, /* a pointer to elements of a shape */
    PART_NESTED,  /* a member of a shape */
} part_kind;

/* A member that a deep copy must visit. */
typedef struct part {
    uint8_t kind;
    uint8_t count_size; /* 0 for one element */
    uint8_t count_divisor;
    bool is_chosen; /* it lies in a union, and is there only if the selector has that value */
    uint16_t offset;
    uint16_t element; /* its size, or its shape */
    uint16_t count_offset;
    uint16_t selector_offset;
    uint32_t selector;
} part;

typedef struct link_row {
    uint32_t type;
    uint16_t size;
    uint16_t shape;
} link_row;

/* clang-format off */
#define AT(what, holder, member) .kind = PART_##what, .offset = offsetof(plain_##holder, member)
#define CHAIN(holder, member) AT(CHAIN, holder, member)
#define STRING(holder, member) AT(STRING, holder, member)
#define DATA(holder, member, type, count) AT(DATA, holder, member), .element = sizeof(type), count
#define STRUCTS(holder, member, type, count) AT(STRUCTS, holder, member), .element = SHAPE_##type, count
#define NESTED(holder, member, type) AT(NESTED, holder, member), .element = SHAPE_##type
#define ONE .count_size = 0
#define COUNTED(holder, member, divisor) .count_offset = offsetof(plain_##holder, member), \
    .count_size = sizeof((plain_##holder *)NULL)->member, .count_divisor = (divisor)
#define WHEN(holder, member, value) \
    .is_chosen = true, .selector_offset = offsetof(plain_##holder, member), .selector = (value)
#define PART(...) {__VA_ARGS__}
#define WORDS(count) sizeof(struct { VkBaseInStructure head; uint32_t words[count]; })

static const struct {
    size_t size;
    const part *parts;
} shapes[] = {
#define SHAPE(name, ...) [SHAPE_##name] = {sizeof(plain_##name), (const part[]){__VA_ARGS__, {0}}},
#include "generated/shapes.def"
};

/* Sorted by type. */
static const link_row links[] = {
#define LINK(type, name, size, shape) {type, size, shape},
#include "generated/links.def"
};
/* clang-format on */

static int compare_links(const void *left, const void *right)
{
    uint32_t a = ((const link_row *)left)->type;
    uint32_t b = ((const link_row *)right)->type;
    return (a > b) - (a < b);
}

static link_row find_link(VkStructureType type)
{
    link_row key = {.type = (uint32_t)type};
    const link_row *row = bsearch(&key, links, COUNT_OF(links), sizeof key, compare_links);
    return row ? *row : key;
}

size_t struct_size(VkStructureType type)
{
    /* The loader's own link is not in the registry. */
    return type == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO ? sizeof(VkLayerDeviceCreateInfo)
                                                               : find_link(type).size;
}

static uint32_t word_at(const char *place)
{
    uint32_t word;
    memcpy(&word, place, sizeof word);
    return word;
}

static size_t element_count(const part *member, const char *holder)
{
    if (!member->count_size)
        return 1;
    size_t count = word_at(holder + member->count_offset);
    if (member->count_size == sizeof count)
        memcpy(&count, holder + member->count_offset, sizeof count);
    return (count + member->count_divisor - 1) / member->count_divisor;
}

static void follow_parts(struct_copier *copier, struct_shape shape, char *copy);

static void *copy_chain(struct_copier *copier, const VkBaseInStructure *link)
{
    for (; link; link = link->pNext) {
        link_row row = find_link(link->sType);
        if (row.shape == SHAPE_NONE) {
            copier->unknown = link->sType;
            continue;
        }
        char *copy = pool_copy(copier->memory, link, row.size);
        if (!copy)
            break;
        if (copier->prepare(copier->user, row.shape, copy)) {
            follow_parts(copier, row.shape, copy);
            return copy;
        }
    }
    return NULL;
}

static void *copy_target(struct_copier *copier, const part *member, const char *holder,
                         const void *target)
{
    if (member->kind == PART_CHAIN)
        return copy_chain(copier, target);
    if (member->kind == PART_STRING)
        return pool_copy_string(copier->memory, target);
    size_t count = element_count(member, holder);
    size_t size = member->kind == PART_DATA ? member->element : shapes[member->element].size;
    char *elements = count ? pool_copy(copier->memory, target, count * size) : NULL;
    for (size_t i = 0; elements && member->kind == PART_STRUCTS && i < count; i++)
        struct_deepen(copier, member->element, elements + i * size);
    return elements;
}

static void follow_parts(struct_copier *copier, struct_shape shape, char *copy)
{
    for (const part *member = shapes[shape].parts; member->kind != PART_END; member++) {
        if (member->is_chosen && word_at(copy + member->selector_offset) != member->selector)
            continue;
        if (member->kind == PART_NESTED) {
            struct_deepen(copier, member->element, copy + member->offset);
            continue;
        }
        const void *target;
        memcpy(&target, copy + member->offset, sizeof target);
        if (target)
            target = copy_target(copier, member, copy, target);
        memcpy(copy + member->offset, &target, sizeof target);
    }
}

void struct_deepen(struct_copier *copier, struct_shape shape, void *copy)
{
    copier->prepare(copier->user, shape, copy);
    follow_parts(copier, shape, copy);
}
