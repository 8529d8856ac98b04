; A vector function without a result is still one call for each lane, also if its first argument is no vector.
;; has `call void @add4` {"vf": 4}
;; proved {"vf": 4}
;; has `call void @add2` {"vf": 2}
;; proved {"vf": 2}
@total = global i32 0
define void @add(i32 %weight, i32 %x) #0 {
  %old = load i32, ptr @total
  %part = xor i32 %weight, %x
  %new = add i32 %old, %part
  store i32 %new, ptr @total
  ret void
}
declare void @add4(i32, <4 x i32>)
declare void @add2(i32, i32)
define void @f(i32 %k, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%in, %loop]
  call void @add(i32 %k, i32 %x)
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %loop
exit:
  ret void
}
attributes #0 = { "vector-function-abi-variant"="_ZGV_LLVM_N4uv_add(add4),_ZGV_LLVM_N2uu_add(add2)" }
