; To name the outer loop does not vouch for a dependence that is sure, though its counter has no flags.
;; loop near
;; declines `2 iterations of the outer loop earlier` {"vf": 4}
;; loop far
;; agrees {"vf": 8, "uf": 2}
@bytes = global [4096 x i8] zeroinitializer
define void @near_ahead(i64 %n) {
entry:
  br label %near
near:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 0, %near ], [ %j.next, %inner ]
  %j.next = add i8 %j, 1
  %last = trunc i64 %n to i8
  %more = icmp slt i8 %j.next, %last
  br i1 %more, label %inner, label %latch
latch:
  %from = getelementptr inbounds i8, ptr @bytes, i64 %i
  %x = load i8, ptr %from
  %y = add i8 %x, %j.next
  %to = getelementptr inbounds i8, ptr %from, i64 2
  store i8 %y, ptr %to
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %near
exit:
  ret void
}
define void @far_ahead(i64 %n) {
entry:
  br label %far
far:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 0, %far ], [ %j.next, %inner ]
  %j.next = add i8 %j, 1
  %last = trunc i64 %n to i8
  %more = icmp slt i8 %j.next, %last
  br i1 %more, label %inner, label %latch
latch:
  %from = getelementptr inbounds i8, ptr @bytes, i64 %i
  %x = load i8, ptr %from
  %y = add i8 %x, %j.next
  %to = getelementptr inbounds i8, ptr %from, i64 4
  store i8 %y, ptr %to
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %far
exit:
  ret void
}
