/* What the layer and liveshader-decompile agree on. */
#ifndef LAYER_BASE_DECOMPILE_PROTOCOL_H
#define LAYER_BASE_DECOMPILE_PROTOCOL_H

/* From the library folder. */
#define DECOMPILE_PROGRAM "liveshader/liveshader-decompile"

/* As the first argument: follow the text with a zero byte, which shows that it is whole. */
#define DECOMPILE_MARK_END "--mark-end"

/* Stands in place of the GLSL, before one line that gives the reason. */
#define DECOMPILE_REFUSAL                                                                         \
    "// No GLSL could be made of this shader. Edit its listing or its SPIR-V assembly instead.\n" \
    "#error "

enum {
    DECOMPILE_SECONDS = 30,
};

#endif
