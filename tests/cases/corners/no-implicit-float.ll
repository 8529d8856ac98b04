; Right: declined. The function may not use vector registers (kernels and interrupt handlers say so).
;; declines `may not use vector registers` {}
;; declines `may not use vector registers` {"target": "avx2", "vf": 8}
define void @f(ptr noalias %a, ptr noalias %b, i64 %n) noimplicitfloat {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %pb = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %pb, align 4
  %c = fcmp ogt float %x, 0.0
  br i1 %c, label %then, label %latch
then:
  %pa = getelementptr inbounds float, ptr %a, i64 %i
  store float %x, ptr %pa, align 4
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
