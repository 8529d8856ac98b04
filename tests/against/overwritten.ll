; Half of a sum that may be reordered is overwritten. The other half still has to be that of the right sum.
; check: upper_half_of_sum upper_half_of_difference => 1 leaves
; check: lower_half_of_sum lower_half_of_difference => 1 leaves

define void @upper_half_of_sum(ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [1.5, %entry], [%more, %loop]
  %more = fadd reassoc double %sum, 0.1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  store double %more, ptr %out
  %half = getelementptr inbounds i32, ptr %out, i64 0
  store i32 0, ptr %half
  ret void
}

define void @upper_half_of_difference(ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [1.5, %entry], [%more, %loop]
  %more = fsub reassoc double %sum, 0.1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  store double %more, ptr %out
  %half = getelementptr inbounds i32, ptr %out, i64 0
  store i32 0, ptr %half
  ret void
}

define void @lower_half_of_sum(ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [1.5, %entry], [%more, %loop]
  %more = fadd reassoc double %sum, 0.1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  store double %more, ptr %out
  %half = getelementptr inbounds i32, ptr %out, i64 1
  store i32 0, ptr %half
  ret void
}

define void @lower_half_of_difference(ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [1.5, %entry], [%more, %loop]
  %more = fsub reassoc double %sum, 0.1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  store double %more, ptr %out
  %half = getelementptr inbounds i32, ptr %out, i64 1
  store i32 0, ptr %half
  ret void
}
