/* A hash map from 64-bit keys to 32-bit values, and interned strings on top of it. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

/* Both are empty when zeroed. */
typedef struct map_entry {
    uint64_t key;
    uint32_t value;
    bool occupied;
} map_entry;

typedef struct map {
    VECTOR(map_entry) entries;
    uint32_t used;
    uint32_t most_used; /* before it grows */
} map;

/* The key's entry, or the free one where it would go. The table's address is mixed in, so that a
 * shader cannot pick keys that all fall together. Nothing depends on the order of the entries. */
static inline map_entry *map_find(const map *table, uint64_t key)
{
    uint64_t mixed = key ^ key >> 32 ^ (uintptr_t)table->entries.items >> 4;
    uint32_t mask = table->entries.count - 1;
    uint32_t at = (uint32_t)((mixed * 0x9e3779b97f4a7c15U) >> 32) & mask;
    while ((table->entries.items[at].key != key) & table->entries.items[at].occupied)
        at = (at + 1) & mask;
    return &table->entries.items[at];
}

/* The key's value, or 0. */
static inline uint32_t map_get(const map *table, uint64_t key)
{
    return table->used ? map_find(table, key)->value : 0;
}

/* For an empty table that will have more than a few keys. `size` is a power of two. */
void map_reserve(arena *memory, map *table, uint32_t size);
void map_grow(arena *memory, map *table);

/* Where the key's value is kept, which holds 0 for a new key. Valid until the next call. */
static inline uint32_t *map_slot(arena *memory, map *table, uint64_t key)
{
    if (RARELY(table->used >= table->most_used))
        map_grow(memory, table);
    map_entry *entry = map_find(table, key);
    table->used += !entry->occupied;
    entry->key = key;
    entry->occupied = true;
    return &entry->value;
}

typedef struct string_table {
    map by_hash;
    VECTOR(const char *) strings;
} string_table;

/* Numbers distinct strings 0, 1, 2, ... as they come. It keeps the pointer, not a copy. */
uint32_t string_table_intern(arena *memory, string_table *table, const char *string);

#endif
