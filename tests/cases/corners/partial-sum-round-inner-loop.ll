; %t is stored, and depends on the running sum only over the backedge of the inner loop.
;; loop outer
;; declines `%t needs the value that %s has in every iteration` {"vf": 4}
define i32 @f(ptr noalias %out, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%in, %latch]
  %s = phi i32 [0, %entry], [%sn, %latch]
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%jn, %inner]
  %t = phi i32 [0, %outer], [%u, %inner]
  %u = add i32 %s, %j
  %jn = add i32 %j, 1
  %jd = icmp eq i32 %jn, 30
  br i1 %jd, label %latch, label %inner
latch:
  %p = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %t, ptr %p
  %w = trunc i64 %i to i32
  %sn = add i32 %s, %w
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %outer
exit:
  ret i32 %sn
}
