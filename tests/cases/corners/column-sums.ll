; `sums[j] += a[i][j]`: all lanes of the outer loop would add to the same element.
;; loop outer
;; declines `had one iteration of the outer loop earlier` {"vf": 4}
define void @f(ptr noalias %sums, ptr noalias %a) {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%in, %latch]
  br label %inner
inner:
  %j = phi i64 [0, %outer], [%jn, %inner]
  %p = getelementptr inbounds [16 x i32], ptr %a, i64 %i, i64 %j
  %x = load i32, ptr %p
  %q = getelementptr inbounds i32, ptr %sums, i64 %j
  %s = load i32, ptr %q
  %t = add i32 %s, %x
  store i32 %t, ptr %q
  %jn = add nuw nsw i64 %j, 1
  %jd = icmp eq i64 %jn, 16
  br i1 %jd, label %latch, label %inner
latch:
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, 16
  br i1 %d, label %exit, label %outer
exit:
  ret void
}
