; A loop that is shorter than the VF folds its tail, or takes a smaller VF if it must have an epilogue.
;; agrees {}
;; has `llvm.masked.store.v4i32` {}
;; agrees {"vf": 8, "uf": 2, "tail": "epilogue"}
;; has `store <2 x i32>` {"vf": 8, "uf": 2, "tail": "epilogue"}
;; agrees {"target": "rvv", "vf": 4, "scalable": true, "tail": "epilogue"}
define void @f(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p, align 4
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
