; Constants of each kind, and the entities of the top level.

source_filename = "constants.c"
target datalayout = "e-p:64:64-i64:64"
module asm "nop"

%packed = type <{ i8, i32 }>
%hidden = type opaque
$text = comdat any

@text = linkonce_odr unnamed_addr constant [4 x i8] c"a;\22\00", comdat, align 1
@0 = private thread_local(initialexec) global %packed <{ i8 1, i32 2 }>, section "data"
@"odd name" = extern_weak global %hidden
@other = alias i8, getelementptr (i8, ptr @text, i64 1)

define void @floats(ptr %p) {
entry:
  store float 0x3FB99999A0000000, ptr %p
  store float -0.000000e+00, ptr %p
  store float 0x36A0000000000000, ptr %p
  store float 0xFFF4000000000000, ptr %p
  store double 1.000000e-01, ptr %p
  store double 1.000000e+300, ptr %p
  store double 0x400921FB54442D18, ptr %p
  store double 0x7FF0000000000000, ptr %p
  store half 0xH3C00, ptr %p
  store bfloat 0xR3F80, ptr %p
  store x86_fp80 0xK3FFF8000000000000001, ptr %p
  store fp128 0xL00000000000000013FFF000000000000, ptr %p
  store ppc_fp128 0xM3FF00000000000003C90000000000000, ptr %p
  ret void
}

define void @others(ptr %p) {
entry:
  store i128 -170141183460469231731687303715884105728, ptr %p
  store i200 340282366920938463463374607431768211456, ptr %p
  store { i1, [2 x ptr] } { i1 true, [2 x ptr] [ptr null, ptr @"odd name"] }, ptr %p
  store %packed <{ i8 3, i32 undef }>, ptr %p
  store <vscale x 2 x i64> zeroinitializer, ptr %p
  store i64 add (i64 ptrtoint (ptr getelementptr inbounds ([4 x i8], ptr @text, i64 0, i64 2) to i64), i64 1), ptr %p
  store ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @text, i64 1), ptr %p
  ret void
}
