; Right: the load from @t keeps its mask. A thread sanitizer would report the reads that the scalar loop never makes.
;; agrees {}
;; has `llvm.masked.load` {}
@t = global [64 x i32] zeroinitializer
define i32 @f(ptr noalias %b) sanitize_thread {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %s = phi i32 [ 0, %entry ], [ %s2, %latch ]
  %pb = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %pb, align 4
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %pa = getelementptr inbounds i32, ptr @t, i64 %i
  %y = load i32, ptr %pa, align 4
  br label %latch
latch:
  %v = phi i32 [ %y, %then ], [ 0, %loop ]
  %s2 = add i32 %s, %v
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %s2
}
