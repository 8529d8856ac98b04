; Not even the user's word counts where the next iteration surely reads what this one stores.
;; loop outer
;; declines `had one iteration of the outer loop earlier` {"vf": 4}
define void @f(ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%in, %latch]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%jn, %inner]
  %t = phi i32 [%x, %outer], [%u, %inner]
  %u = add i32 %t, %j
  %jn = add i32 %j, 1
  %jd = icmp eq i32 %jn, 30
  br i1 %jd, label %latch, label %inner
latch:
  %q = getelementptr inbounds i32, ptr %p, i64 1
  store i32 %u, ptr %q
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %outer, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
