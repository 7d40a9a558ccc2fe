; Rings around the centre. A texture runs this once
; for each pixel, and supplies u and v.
.def.f  u, v, rings, distance, wave
.def.v  tint, offset, color

in.f    u
in.f    v
in.f    rings
in.v    tint

imm.v   offset, 0.5:0.5:0:0
setx    offset, u
sety    offset, v
sub.v   offset, offset, 0.5:0.5:0:0
abs.v   distance, offset

mul.f   wave, distance, rings
mul.f   wave, wave, 6.2831855
cos.f   wave, wave
mul.f   wave, wave, 0.4
add.f   wave, wave, 0.6

scale.v color, tint, wave
setw    color, 1
out.v   color
end
