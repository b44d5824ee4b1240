/* A hash map from 64-bit keys to 32-bit values, and interned strings on top of it. */
#include "base/map.h"

enum {
    FIRST_TABLE = 16,
    LARGE_TABLE = 1024,
};

void map_grow(arena *memory, map *table)
{
    map grown = {.used = table->used};
    uint32_t size = table->entries.count
                        ? table->entries.count * (table->entries.count < LARGE_TABLE ? 4 : 2)
                        : FIRST_TABLE;
    map_reserve(memory, &grown, size);
    FOR_EACH(entry, &table->entries) {
        if (entry->occupied)
            *map_find(&grown, entry->key) = *entry;
    }
    VECTOR_RELEASE(memory, &table->entries);
    *table = grown;
}

void map_reserve(arena *memory, map *table, uint32_t size)
{
    VECTOR_FILL_ZEROS(memory, &table->entries, size);
    /* A large table may be fuller, since it is then much of a compile's memory. */
    table->most_used = size < LARGE_TABLE ? size / 2 : size / 4 * 3;
}

uint32_t string_table_intern(arena *memory, string_table *table, const char *string)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *at = string; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    for (;; hash++) {
        uint32_t *number = map_slot(memory, &table->by_hash, hash);
        if (*number == 0) {
            VECTOR_PUSH(memory, &table->strings, string);
            *number = table->strings.count;
        }
        if (strcmp(table->strings.items[*number - 1], string) == 0)
            return *number - 1;
    }
}
