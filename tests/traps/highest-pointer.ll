; A compare and a select of pointers look like a maximum, but llvm.vector.reduce.umax takes no pointers.
define i32 @kernel(ptr %table, ptr noalias %keys, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %highest = phi ptr [ %table, %entry ], [ %highest.next, %loop ]
  %key.at = getelementptr inbounds i8, ptr %keys, i64 %i
  %key = load i8, ptr %key.at, align 1
  %slot = and i8 %key, 7
  %entry.at = getelementptr inbounds i32, ptr %table, i8 %slot
  %is.higher = icmp ugt ptr %entry.at, %highest
  %highest.next = select i1 %is.higher, ptr %entry.at, ptr %highest
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop

exit:
  %found = load i32, ptr %highest.next, align 4
  ret i32 %found
}
