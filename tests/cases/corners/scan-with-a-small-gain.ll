; By the tables this gains a third. Timed, it is about as fast as the scalar loop.
;; declines `too unsure for so small a gain` {"target": "avx2", "cpu": "znver3"}
;; agrees {"target": "avx2", "cpu": "znver3", "vf": 8}
define void @f(ptr noalias %out, ptr noalias %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%new, %loop]
  %p = getelementptr inbounds i32, ptr %x, i64 %i
  %v = load i32, ptr %p
  %new = add i32 %sum, %v
  %q = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %new, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
