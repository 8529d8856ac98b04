; Few machines have vectors of half, bfloat or i128. A back end splits a plain vector of them into lanes,
; but stops at a scalable one, and on RISC-V at one with an explicit length.
define void @kernel(ptr noalias %halves, ptr noalias %brains, ptr noalias %wide, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %half.at = getelementptr inbounds half, ptr %halves, i64 %i
  %h = load half, ptr %half.at, align 2
  %negated = fneg half %h
  store half %negated, ptr %half.at, align 2
  %brain.at = getelementptr inbounds bfloat, ptr %brains, i64 %i
  store bfloat 0xR3F80, ptr %brain.at, align 2
  %wide.at = getelementptr inbounds i128, ptr %wide, i64 %i
  %w = load i128, ptr %wide.at, align 8
  %doubled = shl i128 %w, 1
  store i128 %doubled, ptr %wide.at, align 8
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
