; Right: compiled by clang for a 64-bit machine, the output sums every key. With no data layout in the
; input, a stride of 12 bytes (LLVM's default layout) must not be built into code that runs with 16.
;; agrees {}
;; has `target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64` {}
;; lacks `target triple` {}
;; has `<16 x i32>` {}
%pair = type { i32, i64 }

define i32 @keys(ptr %pairs, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %key.at = getelementptr inbounds %pair, ptr %pairs, i64 %i, i32 0
  %key = load i32, ptr %key.at, align 4
  %added = add i32 %sum, %key
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %added
}
