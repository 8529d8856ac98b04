; Every lane leaves the inner loop at once, so the phi of its live lanes goes. That is no wrong mask.
;; loop outer
;; agrees {"vf": 2, "uf": 1}
define void @f(ptr noalias %a, i32 %m, i64 %n) {
entry:
  %g = icmp sgt i64 %n, 0
  br i1 %g, label %outer, label %exit
outer:
  %i = phi i64 [0, %entry], [%in, %latch]
  %most = and i32 %m, 3
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%jn, %again]
  br i1 true, label %latch, label %again
again:
  %jn = add nuw nsw i32 %j, 1
  %more = icmp slt i32 %j, %most
  br i1 %more, label %inner, label %latch
latch:
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  store i64 %i, ptr %p
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %outer
exit:
  ret void
}
