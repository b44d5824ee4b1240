/* The IR as text. */
#ifndef IR_PRINT_H
#define IR_PRINT_H

#include "ir/module.h"

/* With `only_live`, it leaves out what the dead-code pass did not mark. */
void ir_print(const ir_module *module, bool only_live, text_buffer *out);
/* One line, with no indent or newline. */
void ir_print_instruction(const ir_module *module, ir_value value, text_buffer *out);

#endif
