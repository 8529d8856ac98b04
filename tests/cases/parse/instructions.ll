; Each instruction that the engine models, with its flags.

%pair = type { i32, [4 x float] }

define <4 x i32> @arithmetic(i32 %a, float %x, <4 x i32> %v, ptr %p) {
entry:
  %sum = add nuw nsw i32 %a, -1
  %half = lshr exact i32 %sum, 1
  %both = or disjoint i32 %half, 8
  %wide = zext nneg i32 %both to i64
  %narrow = trunc nuw i64 %wide to i8
  %less = icmp samesign ult i32 %a, %sum
  %minus = fneg nnan float %x
  %product = fmul fast float %minus, 2.500000e-01
  %same = fcmp reassoc nsz oeq float %product, %x
  %choice = select nnan i1 %same, float %x, float %minus
  %fixed = freeze float %choice
  %bits = bitcast float %fixed to i32
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 %wide, i32 1, i8 %narrow
  %lanes = getelementptr i8, ptr %field, <4 x i32> %v
  %lane = extractelement <4 x ptr> %lanes, i64 2
  %address = ptrtoint ptr %lane to i32
  %first = insertelement <4 x i32> poison, i32 %address, i64 0
  %mixed = shufflevector <4 x i32> %first, <4 x i32> %v, <4 x i32> <i32 0, i32 poison, i32 7, i32 4>
  %stepped = add <4 x i32> %mixed, splat (i32 1)
  ret <4 x i32> %stepped
}

define void @memory(ptr addrspace(1) %p, i32 %n) {
entry:
  %slots = alloca %pair, i32 %n, align 8
  %far = alloca i8, addrspace(5)
  %whole = load %pair, ptr %slots
  %part = extractvalue %pair %whole, 1, 3
  %changed = insertvalue %pair %whole, float %part, 1, 0
  store volatile %pair %changed, ptr %slots, align 4
  %seen = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  store atomic volatile i32 %seen, ptr addrspace(1) %p release, align 4, !nontemporal !{i32 1}
  ret void
}

define internal cc 0 i32 @calls(ptr noundef align 16 dereferenceable(64) %f, i32 %n, ...) unnamed_addr #0 section ".text.hot" {
entry:
  call void @llvm.assume(i1 true) [ "align"(ptr %f, i64 16), "nonnull"(ptr %f) ]
  %printed = call i32 (ptr, ...) @printf(ptr nonnull %f, double 1.000000e+00) #0
  %indirect = tail call zeroext i8 %f(ptr byval(%pair) align 4 %f) [ "deopt"(i32 %n) ]
  %same = call i32 asm sideeffect "mov $1, $0; nop", "=r,r"(i32 %n)
  switch i8 %indirect, label %never [
    i8 -128, label %join
    i8 1, label %join
  ]

join:
  %m = phi i32 [ %same, %entry ], [ %same, %entry ]
  %result = musttail call cc 0 i32 (ptr, i32, ...) @calls(ptr %f, i32 %m, ...)
  ret i32 %result

never:
  unreachable

dead:
  %cycle = add i32 %cycle, 1
  br label %dead
}

declare void @llvm.assume(i1)
declare i32 @printf(ptr, ...)

attributes #0 = { nounwind alignstack=16 "frame-pointer"="all" }
