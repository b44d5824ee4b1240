/* Respells the numbers of GLSL for people to read. No value changes. */
#ifndef DECOMPILE_LITERALS_HPP
#define DECOMPILE_LITERALS_HPP

#include <string>

/* 0.7 for 0.699999988079071044921875, a[3] for a[3u], and 3 for int(3u). */
std::string tidy_literals(const std::string &text);

/* floatBitsToUint(0.05) for 1028443341u, since DXBC's buffers and tables hold floats as words. */
std::string show_float_bits(const std::string &text);

/* Gives each element of a long constant array a line. */
std::string break_tables(const std::string &text);

#endif
