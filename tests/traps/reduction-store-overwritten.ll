; The running sum is stored, and then overwritten through the same pointer. Moving the sum's store out of
; the loop, as is right for a reduction alone, makes it the last store instead of the first.
define void @kernel(ptr noalias %values, ptr noalias %cell, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %total = phi i32 [ 5, %entry ], [ %total.next, %loop ]
  %at = getelementptr inbounds i32, ptr %values, i64 %i
  %x = load i32, ptr %at, align 4
  %total.next = xor i32 %total, %x
  store i32 %total.next, ptr %cell, align 4
  store i32 %x, ptr %cell, align 4
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
