/* Puts one question to the game that runs on an edit folder. */
#ifndef LAYER_TOOLS_CLIENT_CHANNEL_H
#define LAYER_TOOLS_CLIENT_CHANNEL_H

#include "client.h"
#include "live/find/protocol.h"

/* The caller frees `*body`, which is what follows the answer. */
bool channel_ask(const char *folder, wire_question question, void **body, size_t *size,
                 client_fault *fault);

/* Copies text from a game, which need not end within `from_size`, without control characters. */
void channel_copy_text(char *to, size_t to_size, const char *from, size_t from_size);

#endif
