; The inner loop would never end for the lanes after the one that leaves.
;; loop outer
;; declines `an inner loop might not end` {"vf": 4}
define i64 @f() {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%in, %latch]
  %sq = call i64 @llvm.ctpop.i64(i64 %i)
  %c = icmp eq i64 %sq, 1
  br i1 %c, label %exit, label %pre
pre:
  %h = lshr i64 %i, 1
  br label %inner
inner:
  %j = phi i64 [%h, %pre], [%jn, %inner]
  %jn = add i64 %j, 2
  %jd = icmp eq i64 %jn, 10
  br i1 %jd, label %latch, label %inner
latch:
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, 64
  br i1 %d, label %exit, label %outer
exit:
  %r = phi i64 [%i, %outer], [%jn, %latch]
  ret i64 %r
}
declare i64 @llvm.ctpop.i64(i64)
