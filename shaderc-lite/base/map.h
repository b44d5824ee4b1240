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
} map;

/* The key's value, or 0. */
uint32_t map_get(const map *table, uint64_t key);
/* Where the key's value is kept, which holds 0 for a new key. Valid until the next call. */
uint32_t *map_slot(arena *memory, map *table, uint64_t key);

typedef struct string_table {
    map by_hash;
    VECTOR(const char *) strings;
} string_table;

/* Numbers distinct strings 0, 1, 2, ... as they come. It keeps the pointer, not a copy. */
uint32_t string_table_intern(arena *memory, string_table *table, const char *string);

#endif
