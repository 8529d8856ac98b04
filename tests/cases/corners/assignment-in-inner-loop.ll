; Whether and when a lane has assigned has to leave the inner loop together with the value.
;; loop outer
;; agrees {"vf": 4}
;; agrees {"vf": 2, "uf": 2, "target": "avx512", "tail": "fold"}
define i32 @f(ptr noalias %a, ptr noalias %out, i32 %start, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %seen = phi i32 [ %start, %entry ], [ %seen.next, %latch ]
  %last = phi i32 [ -1, %entry ], [ %last.next, %latch ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %rounds = and i32 %x, 3
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %again ]
  %seen.in = phi i32 [ %seen, %outer ], [ %seen.next, %again ]
  %last.in = phi i32 [ %last, %outer ], [ %last.next, %again ]
  %y = add i32 %x, %j
  %is.rare = icmp eq i32 %y, 1000
  %seen.next = select i1 %is.rare, i32 7, i32 %seen.in
  %is.large = icmp sgt i32 %y, 4
  %last.next = select i1 %is.large, i32 %y, i32 %last.in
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
  store i32 %last.next, ptr %out
  ret i32 %seen.next
}
