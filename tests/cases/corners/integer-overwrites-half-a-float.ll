; Ten tenths are 1.0 in one order and just less in another, and so the upper halves of the sums differ too.
;; agrees {"vf": 4, "uf": 1}
define void @f(ptr noalias %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [0.0, %entry], [%more, %loop]
  %more = fadd reassoc double %sum, 0.1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 10
  br i1 %done, label %exit, label %loop
exit:
  store double %more, ptr %out
  store i32 0, ptr %out
  ret void
}
