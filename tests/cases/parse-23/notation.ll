; What LLVM 23 writes, and 22 does not read.

module asm(target_features: "+sse2", target_cpu: "x86-64")
    "nop"
    "\09nop"

@raw = constant [2 x b8] c"ab"
@address = global b64 bitcast (ptr @raw to b64)

define void @floats(ptr %p, i32 %n) #0 align 16 prefalign(32) {
entry:
  store float 1.000000e-01, ptr %p
  store float f0x3EAAAAAB, ptr %p
  store double -inf, ptr %p
  store half 9.997550e-02, ptr %p
  store x86_fp80 1.000000e+00, ptr %p
  store <2 x float> <float +qnan, float -snan(0x33)>, ptr %p
  %signed = sitofp fast i32 %n to float
  %unsigned = uitofp nnan nsz nneg i32 %n to float
  %fast = uitofp fast nneg i32 %n to double
  ret void
}

define ptr @bytes(ptr %p, b256 %wide, i1 %c) {
entry:
  %raw = load b64, ptr %p, align 8
  %chosen = select i1 %c, b64 %raw, b64 -1
  %halves = bitcast b64 %chosen to <2 x b32>
  call void @llvm.masked.store.v2b32.p0(<2 x b32> %halves, ptr %p, <2 x i1> <i1 true, i1 false>)
  store b1 -1, ptr %p
  store b256 -5, ptr %p
  store <2 x ptr> splat (ptr null), ptr %p
  %old = atomicrmw elementwise add ptr %p, <2 x i32> splat (i32 1) monotonic, align 8
  %pointer = bitcast b64 %chosen to ptr
  ret ptr %pointer
}

declare void @llvm.masked.store.v2b32.p0(<2 x b32>, ptr, <2 x i1>)

attributes #0 = { noipa denormal_fpenv(preservesign, float: ieee|dynamic) }
