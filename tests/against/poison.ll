; Vector IR that was written by hand. See crates/cli/tests/command/against.rs.

define void @scalar(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  store i32 %y, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; check: scalar wraps => 0 `a` is aligned to 16 bytes
define void @wraps(ptr %a) {
  %x = load <4 x i32>, ptr %a, align 16
  %y = add <4 x i32> %x, splat (i32 1)
  store <4 x i32> %y, ptr %a, align 4
  ret void
}

; check: scalar overflows => 1 An integer overflows
define void @overflows(ptr %a) {
  %x = load <4 x i32>, ptr %a, align 4
  %y = add nsw <4 x i32> %x, splat (i32 1)
  store <4 x i32> %y, ptr %a, align 4
  ret void
}
