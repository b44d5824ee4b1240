/* The least that a user of the library does. */
#include <shaderc-lite/scl.h>

int main(void)
{
    static const char text[] = "#version 450\nvoid main() {}\n";
    scl_result *result = scl_compile(text, sizeof text, "empty.comp", NULL);
    size_t word_count = 0;
    const uint32_t *words = scl_result_spirv(result, &word_count);
    bool is_spirv = words && word_count > 5 && words[0] == 0x07230203;
    scl_result_free(result);
    return !is_spirv;
}
