; Each iteration reads what was written four iterations before. A scalable vector may have more lanes
; than that, so the explicit vector length has to be capped.
define void @kernel(ptr %a, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from, align 4
  %y = xor i32 %x, 21
  %to = getelementptr inbounds i8, ptr %from, i64 16
  store i32 %y, ptr %to, align 4
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
