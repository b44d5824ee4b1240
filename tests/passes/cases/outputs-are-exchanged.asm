// flags: --print-ir --exchange-outputs=16:1
// golden: ir
vs_5_0
dcl_output o1.x
dcl_output o16.x
mov o1.x, l(1.000000)
mov o16.x, l(16.000000)
ret
