; On Arm, a second reduction watches for signalling NaNs, and it has to leave the inner loop too.
;; loop outer
;; agrees {"vf": 4, "target": "neon"}
define float @f(ptr noalias %a, float %start, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %max = phi float [ %start, %entry ], [ %max.next, %latch ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %rounds = and i32 %x, 3
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %again ]
  %max.in = phi float [ %max, %outer ], [ %max.next, %again ]
  %y = add i32 %x, %j
  %z = sitofp i32 %y to float
  %max.next = call float @llvm.maxnum.f32(float %max.in, float %z)
  %breaks = icmp eq i32 %y, 2
  br i1 %breaks, label %latch, label %again
again:
  %j.next = add nuw nsw i32 %j, 1
  %more = icmp ult i32 %j, %rounds
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp sge i64 %i.next, %n
  br i1 %done, label %exit, label %outer
exit:
  ret float %max.next
}
