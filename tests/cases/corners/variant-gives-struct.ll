; The lanes of a vector function that gives a struct cannot be read off its first argument.
;; has `@split4(i32 %k, <4 x i32>` {"vf": 4}
;; proved {"vf": 4}
define { i32, i32 } @split(i32 %mask, i32 %x) #0 {
  %low = and i32 %x, %mask
  %high = xor i32 %x, %low
  %first = insertvalue { i32, i32 } poison, i32 %low, 0
  %both = insertvalue { i32, i32 } %first, i32 %high, 1
  ret { i32, i32 } %both
}
declare { <4 x i32>, <4 x i32> } @split4(i32, <4 x i32>)
define void @f(ptr %a, i32 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%in, %loop]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %both = call { i32, i32 } @split(i32 %k, i32 %x)
  %high = extractvalue { i32, i32 } %both, 1
  store i32 %high, ptr %p
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %loop
exit:
  ret void
}
attributes #0 = { nounwind memory(none) "vector-function-abi-variant"="_ZGV_LLVM_N4uv_split(split4)" }
