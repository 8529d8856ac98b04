;; %i = {0,+,1}
;; iterations: %n
;; load %p: Irregular
;; store %p: Irregular
define void @rows(ptr %a, i64 %n, i64 %m) {
entry:
  %has.n = icmp sgt i64 %n, 0
  %has.m = icmp sgt i64 %m, 0
  %enter = and i1 %has.n, %has.m
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %j.next, %inner ]
  %row = mul nsw i64 %i, %m
  %k = add nsw i64 %row, %j
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ne i64 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %p: Strided(1)
;; store %p: Strided(1)
define void @columns(ptr %a, i64 %n, i64 %m) {
entry:
  %has.n = icmp sgt i64 %n, 0
  %has.m = icmp sgt i64 %m, 0
  %enter = and i1 %has.n, %has.m
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %j.next, %inner ]
  %row = mul nsw i64 %j, %n
  %k = add nsw i64 %row, %i
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ne i64 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; assumes a step of (4 * %n) bytes keeps the iterations apart: fails if ((((0 - (4 * %n)) smax (4 * %n)) ult (4 * %m)) or (((%n - 1) ugt (288230376151711744 /u (1 umax ((4 * %n) - (2 * (0 smin (4 * %n))))))) or ((%m - 1) ugt 72057594037927936)))
;; load %p: Irregular
;; store %p: Irregular
define void @rows_of_unknown_length(ptr %a, i64 %n, i64 %m) {
entry:
  %has.n = icmp sgt i64 %n, 0
  %has.m = icmp sgt i64 %m, 0
  %enter = and i1 %has.n, %has.m
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %j.next, %inner ]
  %row = mul nsw i64 %i, %n
  %k = add nsw i64 %row, %j
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ne i64 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %p: Strided(1)
;; store %p: Strided(1)
;; backward ?: store %p -> load %p
;; backward ?: store %p -> store %p
;; blocker: The store to %p and the load from %p may touch the same memory in different iterations of the outer loop.
;; blocker: The store to %p may touch the same memory in different iterations of the outer loop.
define void @columns_of_unknown_length(ptr %a, i64 %n, i64 %m) {
entry:
  %has.n = icmp sgt i64 %n, 0
  %has.m = icmp sgt i64 %m, 0
  %enter = and i1 %has.n, %has.m
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %j.next, %inner ]
  %row = mul nsw i64 %j, %m
  %k = add nsw i64 %row, %i
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ne i64 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %p: Strided(1)
;; store %p: Strided(1)
;; backward ?: store %p -> load %p
;; backward ?: store %p -> store %p
;; blocker: The store to %p and the load from %p may touch the same memory in different iterations of the outer loop.
;; blocker: The store to %p may touch the same memory in different iterations of the outer loop.
define void @sliding_window(ptr %a, i64 %n, i64 %m) {
entry:
  %has.n = icmp sgt i64 %n, 0
  %has.m = icmp sgt i64 %m, 0
  %enter = and i1 %has.n, %has.m
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %j.next, %inner ]
  %k = add nsw i64 %i, %j
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp ne i64 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}
