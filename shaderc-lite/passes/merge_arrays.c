/* Local arrays keep their own storage. */
#include "passes/passes.h"

void pass_merge_arrays(ir_module *module)
{
    (void)module;
}
