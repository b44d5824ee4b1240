// Writes the square of each thread's number.
cs_5_0
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 1
dcl_thread_group 16, 1, 1
imul null, r0.x, vThreadID.x, vThreadID.x
ishl r0.y, vThreadID.x, l(2)
store_raw u0.x, r0.y, r0.x
ret
