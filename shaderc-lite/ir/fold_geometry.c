/* The constant folder: whole vectors and matrices. Each step is rounded, as on a device. */
#include "ir/fold.h"

#include <math.h>

/* Column by column. A vector is one column. */
typedef struct matrix {
    double at[IR_MOST_REALS];
    uint32_t rows;
    uint32_t columns;
    uint32_t width; /* in bits */
} matrix;

static double rounded(const matrix *like, double value)
{
    return ir_round_real(value, like->width);
}

static matrix read_matrix(const ir_module *module, ir_value value)
{
    const ir_type_info *info = ir_info(module, ir_type_of(module, value));
    bool is_matrix = info->kind == IR_KIND_MATRIX;
    matrix result = {.columns = is_matrix ? info->count : 1,
                     .width = ir_bits(is_matrix ? info->element : ir_type_of(module, value))};
    result.rows = ir_read_reals(module, value, result.at) / result.columns;
    return result;
}

static matrix transpose(const matrix *m)
{
    matrix result = {.rows = m->columns, .columns = m->rows, .width = m->width};
    for (uint32_t column = 0; column < m->columns; column++)
        for (uint32_t row = 0; row < m->rows; row++)
            result.at[row * m->columns + column] = m->at[column * m->rows + row];
    return result;
}

static matrix multiply(const matrix *left, const matrix *right)
{
    matrix result = {.rows = left->rows, .columns = right->columns, .width = left->width};
    for (uint32_t column = 0; column < right->columns; column++) {
        for (uint32_t row = 0; row < left->rows; row++) {
            double sum = -0.0; /* the only zero that keeps the sign of a lone term */
            for (uint32_t k = 0; k < left->columns; k++)
                sum = rounded(left, sum + rounded(left, left->at[k * left->rows + row] *
                                                            right->at[column * right->rows + k]));
            result.at[column * left->rows + row] = sum;
        }
    }
    return result;
}

static double dot(const matrix *left, const matrix *right)
{
    matrix row = transpose(left);
    return multiply(&row, right).at[0];
}

static matrix scale(matrix m, double factor)
{
    for (uint32_t i = 0; i < m.rows * m.columns; i++)
        m.at[i] = rounded(&m, m.at[i] * rounded(&m, factor));
    return m;
}

static matrix subtract(matrix left, matrix right)
{
    for (uint32_t i = 0; i < left.rows; i++)
        left.at[i] = rounded(&left, left.at[i] - right.at[i]);
    return left;
}

static double determinant(const matrix *m);

static double cofactor(const matrix *m, uint32_t without_column, uint32_t without_row)
{
    matrix minor = {.rows = m->rows - 1, .columns = m->columns - 1, .width = m->width};
    uint32_t filled = 0;
    for (uint32_t column = 0; column < m->columns; column++)
        for (uint32_t row = 0; row < m->rows; row++)
            if (column != without_column && row != without_row)
                minor.at[filled++] = m->at[column * m->rows + row];
    return (without_column + without_row) % 2 ? -determinant(&minor) : determinant(&minor);
}

static double determinant(const matrix *m)
{
    double sum = m->rows == 0;
    for (uint32_t row = 0; row < m->rows; row++)
        sum = rounded(m, sum + rounded(m, m->at[row] * cofactor(m, 0, row)));
    return sum;
}

static matrix invert(const matrix *m)
{
    matrix result = *m;
    double divisor = determinant(m);
    for (uint32_t i = 0; i < m->columns; i++)
        for (uint32_t j = 0; j < m->rows; j++)
            result.at[i * m->rows + j] = cofactor(m, j, i) / divisor;
    return result;
}

static matrix cross(const matrix *a, const matrix *b)
{
    matrix result = *a;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3;
        uint32_t k = (i + 2) % 3;
        result.at[i] = rounded(a, a->at[j] * b->at[k]) - rounded(a, b->at[j] * a->at[k]);
    }
    return result;
}

static matrix refract(const matrix *incident, const matrix *normal, double eta)
{
    double cosine = dot(normal, incident);
    double sine_squared = rounded(normal, 1 - rounded(normal, cosine * cosine));
    double k = 1 - rounded(normal, eta * rounded(normal, eta * sine_squared));
    if (k < 0)
        return (matrix){.rows = incident->rows, .columns = 1};
    return subtract(scale(*incident, eta), scale(*normal, eta * cosine + sqrt(k)));
}

static matrix scalar(double value)
{
    return (matrix){.at = {value}, .rows = 1, .columns = 1};
}

static matrix evaluate(ir_op op, matrix *a, matrix *b, const matrix *c)
{
    switch (op) {
    case IR_DOT:
        return scalar(dot(a, b));
    case IR_DISTANCE:
        *a = subtract(*a, *b);
        return scalar(sqrt(dot(a, a)));
    case IR_LENGTH:
        return scalar(sqrt(dot(a, a)));
    case IR_CROSS:
        return cross(a, b);
    case IR_NORMALIZE:
        return scale(*a, 1 / sqrt(dot(a, a)));
    case IR_FACE_FORWARD:
        return scale(*a, dot(c, b) < 0 ? 1 : -1);
    case IR_REFLECT:
        return subtract(*a, scale(*b, 2 * dot(b, a)));
    case IR_REFRACT:
        return refract(a, b, c->at[0]);
    case IR_VECTOR_TIMES_SCALAR:
    case IR_MATRIX_TIMES_SCALAR:
        return scale(*a, b->at[0]);
    case IR_VECTOR_TIMES_MATRIX:
        *a = transpose(a);
        return multiply(a, b);
    case IR_OUTER_PRODUCT:
        *b = transpose(b);
        return multiply(a, b);
    case IR_TRANSPOSE:
        return transpose(a);
    case IR_DETERMINANT:
        return scalar(determinant(a));
    case IR_INVERSE:
        return invert(a);
    default:
        return multiply(a, b);
    }
}

ir_value ir_fold_geometry(const ir_fold *fold)
{
    if (fold->type == IR_BF16)
        return IR_NONE;
    matrix in[3] = {0};
    for (uint32_t i = 0; i < fold->count && i < 3; i++)
        in[i] = read_matrix(fold->module, fold->operands[i]);
    matrix result = evaluate(fold->op, &in[0], &in[1], &in[2]);
    return ir_make_reals(fold->module, fold->type, result.at);
}
