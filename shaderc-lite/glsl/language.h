/* What the shader's version, extensions, dialect and stage allow. */
#ifndef GLSL_LANGUAGE_H
#define GLSL_LANGUAGE_H

#include "glsl/types.h"

typedef enum gate {
#define GATE(name, desktop, es, scope, ...) GATE_##name,
#include "glsl/gates.def"
#undef GATE
    GATE_COUNT
} gate;

/* Sets of stages. */
enum {
    IN_VERTEX = 1 << SCL_STAGE_VERTEX,
    IN_CONTROL = 1 << SCL_STAGE_TESS_CONTROL,
    IN_EVALUATION = 1 << SCL_STAGE_TESS_EVALUATION,
    IN_GEOMETRY = 1 << SCL_STAGE_GEOMETRY,
    IN_FRAGMENT = 1 << SCL_STAGE_FRAGMENT,
    IN_COMPUTE = 1 << SCL_STAGE_COMPUTE,
    IN_TASK = 1 << SCL_STAGE_TASK,
    IN_MESH = 1 << SCL_STAGE_MESH,
    IN_RAY_GENERATION = 1 << SCL_STAGE_RAY_GENERATION,
    IN_ANY_HIT = 1 << SCL_STAGE_ANY_HIT,
    IN_CLOSEST_HIT = 1 << SCL_STAGE_CLOSEST_HIT,
    IN_MISS = 1 << SCL_STAGE_MISS,
    IN_INTERSECTION = 1 << SCL_STAGE_INTERSECTION,
    IN_CALLABLE = 1 << SCL_STAGE_CALLABLE,

    IN_TESSELLATION = IN_CONTROL | IN_EVALUATION,
    IN_MIDDLE = IN_TESSELLATION | IN_GEOMETRY,         /* have gl_in */
    IN_PRIMITIVES = IN_VERTEX | IN_MIDDLE,             /* hand on vertices */
    IN_LAST = IN_VERTEX | IN_EVALUATION | IN_GEOMETRY, /* may feed the rasteriser */
    IN_UNLAYERED = IN_VERTEX | IN_EVALUATION,
    IN_GRAPHICS = IN_PRIMITIVES | IN_FRAGMENT,
    IN_VIEWS = IN_GRAPHICS | IN_TASK | IN_MESH,
    IN_DRAWING = IN_VERTEX | IN_TASK | IN_MESH,
    IN_EMITTING = IN_GEOMETRY | IN_MESH,
    IN_ASSEMBLING = IN_EMITTING | IN_EVALUATION,
    IN_WORKGROUP = IN_COMPUTE | IN_TASK | IN_MESH,
    IN_COOPERATIVE = IN_WORKGROUP | IN_CONTROL,
    IN_HIT = IN_ANY_HIT | IN_CLOSEST_HIT,
    IN_OBJECT = IN_HIT | IN_INTERSECTION,
    IN_TRACED = IN_OBJECT | IN_MISS,
    IN_TRACING = IN_RAY_GENERATION | IN_CLOSEST_HIT | IN_MISS,
    IN_CALLING = IN_TRACING | IN_CALLABLE,
    IN_RAYS = IN_TRACED | IN_CALLING,
    IN_ANY = IN_VIEWS | IN_COMPUTE | IN_RAYS,

    /* No stage of its own: a fragment shader has it too, as has one that enables compute
     * derivatives. */
    IN_DERIVING = IN_CALLABLE << 1,
};

/* These judge by the extensions that are enabled at the current token. */
bool allows(const glsl_unit *unit, gate wanted);
/* Reports that `what` needs something, unless the gate is open. */
bool require(glsl_unit *unit, gate wanted, source_location location, const char *what);
/* The same for a name, which is quoted. */
bool require_for_name(glsl_unit *unit, gate wanted, source_location location, const char *name);
/* For a rule that only --dialect=opengl holds to, since drivers and other compilers do not. */
void require_if_strict(glsl_unit *unit, gate wanted, source_location location, const char *what);
/* Reports what would make the name a keyword or a type. False if nothing would. */
bool report_closed_word(glsl_unit *unit, const token *name);
/* Whether a later version would open the gate without an extension. */
bool is_version_gate(gate wanted);
bool require_stage(glsl_unit *unit, uint32_t stages, source_location location, const char *name);

#endif
