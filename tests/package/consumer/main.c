/* The least that a user of the library does. */
#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <string.h>

#if SCL_VERSION < SCL_MAKE_VERSION(0, 1, 0) || SCL_VERSION >= SCL_MAKE_VERSION(1, 0, 0)
#error "this is written for 0.1"
#endif

int main(void)
{
    static const char text[] = "#version 450\nvoid main() {}\n";
    scl_result *result = scl_compile(text, sizeof text, "empty.comp", NULL);
    size_t word_count = 0;
    const uint32_t *words = scl_result_spirv(result, &word_count);
    bool is_spirv = words && word_count > 5 && words[0] == 0x07230203;
    scl_result_free(result);
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", SCL_VERSION_MAJOR, SCL_VERSION_MINOR,
             SCL_VERSION_PATCH);
    return !is_spirv || strcmp(version, scl_version()) != 0;
}
