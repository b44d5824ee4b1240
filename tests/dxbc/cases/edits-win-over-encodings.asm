// Exact tokens in a comment apply only while they still spell the next line.
// flags: --disassemble
// 1: ^// encoded as 0x0100203a$
// 1: ^// encoded
// 1: ^ret$
vs_5_0
// encoded as 0x0100203a
nop
// encoded as 0x0100203a
ret
