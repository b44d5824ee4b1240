/* Live editing at the size of a game, counted rather than timed. The test and the benchmark share
 * these; each opens the fixture and closes it. */
#ifndef TESTS_LAYER_SCALE_H
#define TESTS_LAYER_SCALE_H

#include "mock_fixture.h"

typedef struct save_figures {
    unsigned compiles_until_shown;
    unsigned compiles_until_overtaken; /* from the moment that a second save was made */
    unsigned lines_logged;             /* for the two saves */
} save_figures;

/* Many pipelines share a shader, and one in the middle is in use. */
save_figures scale_save(fixture *test, unsigned pipeline_count);
/* Returns how many of the driver's pipelines are alive for each of the game's, after the saves. */
double scale_versions_alive(fixture *test, unsigned pipeline_count, unsigned saves);
/* Saves that many overrides, for shaders that no one has. */
void scale_save_unused(unsigned count);
/* Returns how many files are opened in the override folder while a device is made and used. */
unsigned scale_files_opened(fixture *test);
/* Returns the bytes of heap that stay in use after so many different modules of that size, or
 * libraries of them. */
size_t scale_memory_kept(fixture *test, unsigned module_count, size_t module_size,
                         bool as_libraries);

/* A valid module of about that size, which differs for each number. It lasts until the next call.
 */
code padded_module(code small, size_t size, uint32_t number);

#endif
