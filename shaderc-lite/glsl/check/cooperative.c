/* Cooperative matrices: their types, and the functions that load, store and multiply them. */
#include "glsl/check/nodes.h"

enum {
    SCOPE,
    ROWS,
    COLUMNS,
    USE,
    PARAMETER_COUNT,

    ACCUMULATOR = 2, /* the uses are the first factor, the second, and this */
};

static bool read_parameter(checker *c, uint32_t which, const expression *given, ir_value *value)
{
    static const struct {
        char what[32];
        int32_t least, greatest;
    } rows[PARAMETER_COUNT] = {
        [SCOPE] = {"a cooperative matrix's scope", IR_SCOPE_WORKGROUP, IR_SCOPE_SUBGROUP},
        [ROWS] = {"a cooperative matrix's height", 1, INT32_MAX},
        [COLUMNS] = {"a cooperative matrix's width", 1, INT32_MAX},
        [USE] = {"a cooperative matrix's use", 0, ACCUMULATOR},
    };
    *value = given->constant;
    if (which != USE && given->kind == EXPRESSION_CONSTANT && is_integer_scalar(given->type) &&
        ir_bits(given->type->scalar) == 32 && !is_plain_constant(c, given))
        return true;
    int64_t number = 0;
    if (!constant_integer(c, given, rows[which].what, &number))
        return false;
    *value = ir_u32(c->module, (uint32_t)number);
    if (number >= rows[which].least && number <= rows[which].greatest)
        return true;
    report(c->unit, DIAG_DECLARED_TYPE, given->location, "%s cannot be %lld", rows[which].what,
           (long long)number);
    return false;
}

const glsl_type *check_cooperative_type(checker *c, source_location location,
                                        const glsl_type *component, expression *const parameters[4])
{
    if (component->kind != TYPE_SCALAR || component->scalar == IR_BOOL) {
        if (component->kind != TYPE_ERROR)
            report(c->unit, DIAG_DECLARED_TYPE, location, "a cooperative matrix cannot hold %s",
                   a_type(c->unit, component));
        return &error_type;
    }
    ir_value values[PARAMETER_COUNT];
    for (uint32_t i = 0; i < PARAMETER_COUNT; i++)
        if (!read_parameter(c, i, parameters[i], &values[i]))
            return &error_type;
    /* SPIR-V has them only under this model. */
    c->module->vulkan_memory_model = true;
    return raw_type(c->unit, ir_cooperative_matrix(c->module, component->scalar, values));
}

/* What depends on a specialisation constant is the pipeline's to get right. */
static bool may_equal(const checker *c, const glsl_type *first, uint32_t which,
                      const glsl_type *second, uint32_t other)
{
    ir_value left = cooperative_parameter(c->module, first, which);
    ir_value right = cooperative_parameter(c->module, second, other);
    return left == right || !ir_is_constant(c->module, left) || !ir_is_constant(c->module, right);
}

bool has_same_shape(const checker *c, const glsl_type *matrix, const glsl_type *other)
{
    bool is_same = other->kind == TYPE_COOPERATIVE_MATRIX;
    for (uint32_t i = 0; is_same && i < PARAMETER_COUNT; i++)
        is_same = may_equal(c, matrix, i, other, i);
    return is_same;
}

static bool check_product(checker *c, const call *site)
{
    expression **arguments = site->arguments;
    for (uint32_t use = 0; use <= ACCUMULATOR; use++) {
        const glsl_type *type = arguments[use]->type;
        if (type->kind != TYPE_COOPERATIVE_MATRIX ||
            cooperative_parameter(c->module, type, USE) != ir_u32(c->module, use))
            return refuse_argument(
                c, arguments[use],
                "coopMatMulAdd() needs matrices with the uses A, B and Accumulator, in that order");
    }
    const glsl_type *first = arguments[0]->type;
    const glsl_type *second = arguments[1]->type;
    const glsl_type *sum = arguments[2]->type;
    if (!may_equal(c, first, COLUMNS, second, ROWS) || !may_equal(c, first, ROWS, sum, ROWS) ||
        !may_equal(c, second, COLUMNS, sum, COLUMNS) ||
        !may_equal(c, first, SCOPE, second, SCOPE) || !may_equal(c, first, SCOPE, sum, SCOPE))
        return refuse_argument(
            c, arguments[0],
            "coopMatMulAdd() needs matrices of one scope, of the sizes MxK, KxN and MxN");
    int64_t flags = 0;
    return site->count == 3 ||
           (constant_integer(c, arguments[3], "the last argument", &flags) &&
            ((flags & ~IR_PRODUCT_SATURATES) == 0 ||
             refuse_argument(c, arguments[3], "this is no set of gl_MatrixOperands values")));
}

static bool is_in_shared_memory(const expression *array)
{
    const symbol *root = root_variable(array);
    if (root != NULL)
        return root->storage == STORAGE_BUFFER || root->storage == STORAGE_SHARED;
    while (array->kind == EXPRESSION_INDEX ||
           (array->kind == EXPRESSION_MEMBER && array->left->type->kind != TYPE_REFERENCE))
        array = array->left;
    return array->kind == EXPRESSION_MEMBER;
}

/* The array and the index in it become one argument, which is that element. */
static bool check_transfer(checker *c, bool is_load, call *site)
{
    expression **arguments = site->arguments;
    const glsl_type *array = arguments[1]->type;
    if (array->kind != TYPE_ARRAY || !is_scalar_or_vector(array->element) ||
        array->element->scalar == IR_BOOL || !is_in_shared_memory(arguments[1]))
        return refuse_argument(
            c, arguments[1],
            "a cooperative matrix needs an array of numbers or vectors, in a buffer or "
            "in shared memory");
    arguments[1] = check_index(c, arguments[1]->location, arguments[1],
                               coerce(c, arguments[2], basic_type(IR_U32), "the first element"));
    arguments[2] = coerce(c, arguments[3], basic_type(IR_U32), "the stride");
    arguments[3] = coerce(c, arguments[4], basic_type(IR_I32), "the layout");
    site->count--;
    if (is_error(arguments[1]) || is_error(arguments[2]) || is_error(arguments[3]))
        return false;
    if (arguments[3]->kind != EXPRESSION_CONSTANT ||
        ir_default_word(c->module, arguments[3]->constant) > 1)
        return refuse_argument(
            c, arguments[3],
            "the layout must be gl_CooperativeMatrixLayoutRowMajor or ColumnMajor");
    return check_writable(c, arguments[is_load ? 0 : 1]) &&
           !is_error(readable(c, arguments[is_load ? 1 : 0]));
}

expression *check_cooperative_call(checker *c, const builtin_function *row, const call *site)
{
    bool is_product = row->detail == IR_COOPERATIVE_MUL_ADD;
    if ((is_product ? site->count != 3 && site->count != 4 : site->count != 5) ||
        site->arguments[0]->type->kind != TYPE_COOPERATIVE_MATRIX) {
        report(c->unit, DIAG_NO_OVERLOAD, site->name->location, "%s() takes %s",
               name_text(c->unit, site->name->value),
               is_product
                   ? "three cooperative matrices, and optional flags"
                   : "a cooperative matrix, an array, the first element, a stride and a layout");
        return &c->error;
    }
    call checked = *site;
    if (is_product ? !check_product(c, site)
                   : !check_transfer(c, row->detail == IR_COOPERATIVE_LOAD, &checked))
        return &c->error;
    expression *made =
        new_expression(c, EXPRESSION_BUILTIN, is_product ? site->arguments[2]->type : &void_type,
                       site->name->location);
    made->builtin = row;
    made->traits = TRAIT_VARIES | TRAIT_GUARDED;
    return fold_with_arguments(c, made, &checked);
}
