// decompile:
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw u0
dcl_temps 2
dcl_thread_group 1, 1, 1
ld_raw r0.x, l(0), u0.xxxx
mov r1.x, l(0)
loop
  ige r1.y, r1.x, l(10)
  breakc_nz r1.y
  itof r1.y, r1.x
  add r0.x, r0.x, r1.y
  lt r1.y, r0.x, l(-1000.000000)
  if_nz r1.y
    break
  endif
  iadd r1.x, r1.x, l(1)
endloop
add r0.x, r0.x, l(27.000000)
store_raw u0.x, l(4), r0.x
ret
