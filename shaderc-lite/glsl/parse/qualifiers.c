/* The grammar of qualifiers. */
#include "glsl/parse/parse.h"

/* Before GLSL 4.20, qualifiers must come in this order. */
typedef enum qualifier_rank {
    NO_QUALIFIER,
    RANK_PRECISE,
    RANK_INVARIANT,
    RANK_INTERPOLATION,
    RANK_AUXILIARY,
    RANK_STORAGE,
    RANK_PRECISION,
    RANK_ANYWHERE,
} qualifier_rank;

static const struct {
    uint8_t rank;
    uint8_t storage;
    uint32_t flags;
} keywords[TOKEN_KIND_COUNT] = {
    [TOKEN_LAYOUT] = {RANK_ANYWHERE, STORAGE_NONE, 0},
    [TOKEN_CONST] = {RANK_AUXILIARY, STORAGE_NONE, IS_CONST},
    [TOKEN_IN] = {RANK_STORAGE, STORAGE_IN, 0},
    [TOKEN_OUT] = {RANK_STORAGE, STORAGE_OUT, 0},
    [TOKEN_INOUT] = {RANK_STORAGE, STORAGE_INOUT, 0},
    [TOKEN_ATTRIBUTE] = {RANK_STORAGE, STORAGE_IN, IS_OLD_STYLE},
    [TOKEN_VARYING] = {RANK_STORAGE, STORAGE_OUT, IS_OLD_STYLE},
    [TOKEN_UNIFORM] = {RANK_STORAGE, STORAGE_UNIFORM, 0},
    [TOKEN_BUFFER] = {RANK_STORAGE, STORAGE_BUFFER, 0},
    [TOKEN_SHARED] = {RANK_STORAGE, STORAGE_SHARED, 0},
    [TOKEN_TASK_PAYLOAD_SHARED] = {RANK_STORAGE, STORAGE_TASK_PAYLOAD, 0},
    [TOKEN_RAY_PAYLOAD] = {RANK_STORAGE, STORAGE_PAYLOAD, 0},
    [TOKEN_RAY_PAYLOAD_IN] = {RANK_STORAGE, STORAGE_PAYLOAD_IN, 0},
    [TOKEN_CALLABLE_DATA] = {RANK_STORAGE, STORAGE_CALLABLE, 0},
    [TOKEN_CALLABLE_DATA_IN] = {RANK_STORAGE, STORAGE_CALLABLE_IN, 0},
    [TOKEN_HIT_OBJECT_ATTRIBUTE] = {RANK_STORAGE, STORAGE_OBJECT_ATTRIBUTE, 0},
    [TOKEN_HIT_ATTRIBUTE] = {RANK_STORAGE, STORAGE_HIT_ATTRIBUTE, 0},
    [TOKEN_SMOOTH] = {RANK_INTERPOLATION, STORAGE_NONE, IS_SMOOTH},
    [TOKEN_FLAT] = {RANK_INTERPOLATION, STORAGE_NONE, IS_FLAT},
    [TOKEN_NOPERSPECTIVE] = {RANK_INTERPOLATION, STORAGE_NONE, IS_NOPERSPECTIVE},
    [TOKEN_PERVERTEX] = {RANK_INTERPOLATION, STORAGE_NONE, IS_PER_VERTEX},
    [TOKEN_PERPRIMITIVE] = {RANK_ANYWHERE, STORAGE_NONE, IS_PER_PRIMITIVE},
    [TOKEN_CENTROID] = {RANK_AUXILIARY, STORAGE_NONE, IS_CENTROID},
    [TOKEN_SAMPLE] = {RANK_AUXILIARY, STORAGE_NONE, IS_SAMPLE},
    [TOKEN_PATCH] = {RANK_AUXILIARY, STORAGE_NONE, IS_PATCH},
    [TOKEN_INVARIANT] = {RANK_INVARIANT, STORAGE_NONE, IS_INVARIANT},
    [TOKEN_PRECISE] = {RANK_PRECISE, STORAGE_NONE, IS_PRECISE},
    [TOKEN_NONUNIFORM] = {RANK_ANYWHERE, STORAGE_NONE, IS_NON_UNIFORM},
    [TOKEN_SPIRV_LITERAL] = {RANK_ANYWHERE, STORAGE_NONE, IS_LITERAL},
    [TOKEN_SPIRV_BY_REFERENCE] = {RANK_ANYWHERE, STORAGE_NONE, IS_BY_REFERENCE},
    [TOKEN_SPIRV_DECORATE] = {RANK_ANYWHERE, STORAGE_NONE, 0},
    [TOKEN_SPIRV_DECORATE_ID] = {RANK_ANYWHERE, STORAGE_NONE, 0},
    [TOKEN_SPIRV_DECORATE_STRING] = {RANK_ANYWHERE, STORAGE_NONE, 0},
    [TOKEN_SPIRV_STORAGE_CLASS] = {RANK_ANYWHERE, STORAGE_NONE, 0},
    [TOKEN_NONTEMPORAL] = {RANK_ANYWHERE, STORAGE_NONE, 0}, /* only a hint for caches */
    [TOKEN_LOWP] = {RANK_PRECISION, STORAGE_NONE, HAS_PRECISION | IS_RELAXED},
    [TOKEN_MEDIUMP] = {RANK_PRECISION, STORAGE_NONE, HAS_PRECISION | IS_RELAXED},
    [TOKEN_HIGHP] = {RANK_PRECISION, STORAGE_NONE, HAS_PRECISION},
    [TOKEN_READONLY] = {RANK_ANYWHERE, STORAGE_NONE, IS_READONLY},
    [TOKEN_WRITEONLY] = {RANK_ANYWHERE, STORAGE_NONE, IS_WRITEONLY},
    [TOKEN_RESTRICT] = {RANK_ANYWHERE, STORAGE_NONE, IS_RESTRICT},
    [TOKEN_VOLATILE] = {RANK_ANYWHERE, STORAGE_NONE, IS_VOLATILE},
    [TOKEN_DEVICECOHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT | IS_DEVICE_COHERENT},
    /* Coherence at a wider scope than was asked for is always right. */
    [TOKEN_COHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
    [TOKEN_QUEUEFAMILYCOHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
    [TOKEN_WORKGROUPCOHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
    [TOKEN_SUBGROUPCOHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
    [TOKEN_SHADERCALLCOHERENT] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
    [TOKEN_NONPRIVATE] = {RANK_ANYWHERE, STORAGE_NONE, IS_COHERENT},
};

bool is_qualifier(token_kind kind)
{
    return keywords[kind].rank != NO_QUALIFIER;
}

static void parse_layout(parser *p, qualifiers *given)
{
    expect(p, TOKEN_LEFT_PAREN);
    do {
        const token *name = p->cursor.next;
        if (!accept(p, TOKEN_SHARED) && !accept(p, TOKEN_RESERVED) && expect_name(p) == NULL)
            return;
        const expression *value = NULL;
        if (accept(p, TOKEN_ASSIGN)) {
            const token *first = p->cursor.next;
            value = parse_assignment(p);
            if (p->cursor.next != first + 1 || first->kind == TOKEN_IDENTIFIER)
                require_if_strict(p->unit, GATE_LAYOUT_EXPRESSIONS, first->location,
                                  "an expression in a layout");
        }
        apply_layout(p->checker, given, name, value);
    } while (accept(p, TOKEN_COMMA));
    expect(p, TOKEN_RIGHT_PAREN);
}

static storage_class old_style_storage(parser *p, const token *at)
{
    const char *spelling = name_text(p->unit, at->value);
    require_for_name(p->unit, GATE_OLD_OUTPUTS, at->location, spelling);
    require_stage(p->unit,
                  at->kind == TOKEN_ATTRIBUTE ? IN_VERTEX : IN_VERTEX | IN_GEOMETRY | IN_FRAGMENT,
                  at->location, spelling);
    if (at->kind == TOKEN_VARYING && (at[1].kind == TOKEN_OUT || at[1].kind == TOKEN_IN) &&
        (in_stage(p->unit, IN_GEOMETRY) || allows(p->unit, GATE_GPU_SHADER4)))
        return STORAGE_NONE;
    return at->kind == TOKEN_ATTRIBUTE || in_stage(p->unit, IN_FRAGMENT) ? STORAGE_IN : STORAGE_OUT;
}

static void add_qualifier(parser *p, qualifiers *given, const token *at)
{
    uint32_t flags = keywords[at->kind].flags;
    storage_class added =
        flags & IS_OLD_STYLE ? old_style_storage(p, at) : keywords[at->kind].storage;
    uint32_t rivals = flags & INTERPOLATION_QUALIFIERS ? INTERPOLATION_QUALIFIERS
                      : flags & AUXILIARY_QUALIFIERS   ? AUXILIARY_QUALIFIERS
                                                       : flags & ~(uint32_t)MEMORY_QUALIFIERS;
    if (added + given->storage == STORAGE_IN + STORAGE_OUT && added != STORAGE_NONE &&
        given->storage != STORAGE_NONE && allows(p->unit, GATE_ANY_QUALIFIER_ORDER))
        given->storage = STORAGE_INOUT;
    else if ((given->flags & rivals) || (added != STORAGE_NONE && given->storage != STORAGE_NONE))
        report(p->unit, DIAG_QUALIFIER, at->location,
               "'%s' repeats or contradicts an earlier qualifier", name_text(p->unit, at->value));
    else if (added != STORAGE_NONE)
        given->storage = added;
    given->flags |= flags;
}

static NOT_INLINED void parse_each_qualifier(parser *p, qualifiers *given)
{
    uint32_t last_rank = NO_QUALIFIER;
    for (bool has_layout_list = false; is_qualifier(p->cursor.next->kind);) {
        const token *at = p->cursor.next++;
        uint32_t rank = keywords[at->kind].rank;
        if (rank < last_rank || (at->kind == TOKEN_LAYOUT && has_layout_list))
            require_if_strict(p->unit, GATE_ANY_QUALIFIER_ORDER, at->location,
                              "this order of qualifiers");
        if (rank != RANK_ANYWHERE)
            last_rank = rank;
        if (at->kind == TOKEN_LAYOUT)
            parse_layout(p, given);
        else if (at->kind >= TOKEN_SPIRV_DECORATE && at->kind <= TOKEN_SPIRV_STORAGE_CLASS)
            parse_raw_qualifier(p, at, given);
        else
            add_qualifier(p, given, at);
        has_layout_list |= at->kind == TOKEN_LAYOUT;
    }
}

void parse_qualifiers(parser *p, qualifiers *given)
{
    given->storage = STORAGE_NONE;
    given->flags = 0;
    given->slots = 0;
    given->annotations = NULL;
    given->location = p->cursor.next->location;
    if (is_qualifier(p->cursor.next->kind))
        parse_each_qualifier(p, given);
}
