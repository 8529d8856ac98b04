; The guard makes the maximum needless.
;; %i = {0,+,1}
;; iterations: %n
define void @guarded(i32 %n) {
entry:
  %enter = icmp sgt i32 %n, 0
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i32 [ 0, %preheader ], [ %i.next, %loop ]
  %i.next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

; Without a guard the body runs once in any case.
;; %i = {0,+,1}
;; iterations: (1 smax %n)
define void @unguarded(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {%n,+,-2}
;; iterations: (((%n - 1) /u 2) + 1)
define void @down_by_two(i32 %n) {
entry:
  %enter = icmp sgt i32 %n, 0
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i32 [ %n, %preheader ], [ %i.next, %loop ]
  %i.next = add nsw i32 %i, -2
  %more = icmp sgt i32 %i.next, 0
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

; With %n = 255 the counter wraps and the loop never ends.
;; %i = {0,+,2}
;; iterations: ((((2 umax %n) - 1) /u 2) + 1)
;; assumes %n is at most 254: fails if (%n ugt -2)
define void @may_skip_the_limit(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i8 %i, 2
  %more = icmp ult i8 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same loop, promised to end.
;; %i = {0,+,2}
;; iterations: ((((2 umax %n) - 1) /u 2) + 1)
define void @must_end(i8 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i8 %i, 2
  %more = icmp ult i8 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A step of 3 meets every value, after up to three laps.
;; %i = {0,+,3}
;; iterations: (0 - (85 * %n))
define void @several_laps(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i8 %i, 3
  %more = icmp ne i8 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,%step}
;; iterations: ((((%step smax %n) - 1) /u (1 umax %step)) + 1)
;; assumes %step is greater than 0: fails if (%step sle 0)
define void @unknown_step(i32 %n, i32 %step) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add nsw i32 %i, %step
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: (1 umax %n)
;; assumes the 8-bit counter that starts at 1 and moves by 1 does not wrap as an unsigned number: fails if (((1 umax %n) - 1) ugt 254)
define void @narrow_counter(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %after = add i8 %i, 1
  %wide = zext i8 %after to i32
  %i.next = add i8 %i, 1
  %more = icmp ult i32 %wide, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; blocker: The number of iterations is known only if the 8-bit counter that starts at 1 and moves by 1 does not wrap as an unsigned number, and no input was found that makes it so and fills a vector.
;; assumes the 8-bit counter that starts at 1 and moves by 1 does not wrap as an unsigned number: fails if true
define void @counter_too_narrow() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %after = add i8 %i, 1
  %wide = zext i8 %after to i32
  %i.next = add i8 %i, 1
  %more = icmp ne i32 %wide, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {%begin,+,4}
;; iterations: ((((%end - %begin) - 4) /u 4) + 1)
define void @pointers(ptr %begin, ptr %end) {
entry:
  br label %loop
loop:
  %i = phi ptr [ %begin, %entry ], [ %i.next, %loop ]
  %i.next = getelementptr inbounds i32, ptr %i, i64 1
  %more = icmp ne ptr %i.next, %end
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; `i < n && i < m`, as clang writes it.
;; %i = {0,+,1}
;; iterations: ((%n umin %m) + 1)
define void @short_circuit(i64 %n, i64 %m) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %both ]
  %first = icmp ult i64 %i, %n
  br i1 %first, label %right, label %both
right:
  %second = icmp ult i64 %i, %m
  br label %both
both:
  %all = phi i1 [ false, %loop ], [ %second, %right ]
  %i.next = add nuw nsw i64 %i, 1
  %more = and i1 %all, true
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; %d may be zero in a loop that leaves before it divides.
;; %i = {0,+,1}
;; iterations: ((%n umin (100 /u (1 umax %d))) + 1)
define void @division_behind_an_exit(i64 %n, i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %exit, label %latch
latch:
  %limit = udiv i64 100, %d
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i, %limit
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: 31
define void @switch_exit(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  switch i64 %i, label %latch [ i64 40, label %exit i64 30, label %exit ]
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i, 99
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n, unless %loop leaves
;; load %p: Strided(1)
define void @search(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, 0
  br i1 %found, label %exit, label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; No recurrence that adds, but short enough to step through.
;; iterations: 10
define void @doubling() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %i.next, %loop ]
  %i.next = shl i32 %i, 1
  %more = icmp ult i32 %i.next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; blocker: The number of iterations cannot be computed before the loop starts: no exit that every iteration tests compares a counter with a limit that stays the same.
;; load %limit: Invariant
define void @limit_in_memory(ptr %limit) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %n = load i64, ptr %limit
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
