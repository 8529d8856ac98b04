; Right: the load from %t keeps its mask. From LLVM 23 on, `dereferenceable` holds on entry only, and
; @release may free the table; the scalar loop is then fine as long as no flag is set.
;; agrees {}
;; has `llvm.masked.load` {}
declare void @release(ptr)

define i32 @sum(ptr align 4 dereferenceable(256) %t, ptr %flags) {
entry:
  call void @release(ptr %t)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %added, %latch ]
  %flag.at = getelementptr inbounds i32, ptr %flags, i64 %i
  %flag = load i32, ptr %flag.at, align 4
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %then, label %latch
then:
  %t.at = getelementptr inbounds i32, ptr %t, i64 %i
  %entry.value = load i32, ptr %t.at, align 4
  br label %latch
latch:
  %value = phi i32 [ %entry.value, %then ], [ 0, %loop ]
  %added = add i32 %sum, %value
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %added
}
