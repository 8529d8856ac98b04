;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
;; backward 1: store %to -> load %from
;; safe lanes: 1
;; blocker: The load from %from reads what the store to %to wrote one iteration before. This is a recurrence: as written, the loop is sequential.
define void @next_iteration(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %j = add i64 %i, 1
  %to = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 %x, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
;; backward 4: store %to -> load %from
;; safe lanes: 4
define void @four_ahead(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %j = add i64 %i, 4
  %to = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 %x, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
;; forward 1: load %from -> store %to
define void @behind(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %j = add i64 %i, -1
  %to = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 %x, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
define void @beyond_the_trip_count(ptr %a, i32 %count) {
entry:
  %n = sext i32 %count to i64
  %enter = icmp sgt i32 %count, 0
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %j = add i64 %i, %n
  %to = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 %x, ptr %to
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
;; load %from: Strided(1)
;; store %to: Strided(1)
;; checks %to is behind %from, or a whole vector iteration ahead of it: fails if ((4 * %k) ult VF * UF * 4)
define void @unknown_distance(ptr %a, i64 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %j = add i64 %i, %k
  %to = getelementptr inbounds i32, ptr %a, i64 %j
  store i32 %x, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The load takes in half of what the iteration before has stored.
;; %i = {0,+,1}
;; iterations: %n
;; load %p: Irregular
;; store %q: Strided(1)
;; backward 1: store %q -> load %p
;; safe lanes: 1
;; blocker: The load from %p reads what the store to %q wrote one iteration before, and a vector loop would load first.
define void @wider_load(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i64, ptr %p
  %q = getelementptr i32, ptr %p, i64 2
  store i32 0, ptr %q
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Every other iteration is at the same address.
;; %i = {0,+,1}
;; iterations: %n
;; load %p: Irregular
;; store %p: Irregular
;; forward 2: load %p -> store %p
;; backward 2: store %p -> load %p
;; safe lanes: 2
define void @round_the_address_space(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %offset = shl i64 %i, 63
  %p = getelementptr i8, ptr %a, i64 %offset
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %x = load i8, ptr %p
  store i8 %x, ptr %p
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %q: Strided(1)
;; load %p: Irregular
;; store %p: Irregular
;; backward ?: store %p -> load %p
;; blocker: The loop updates %p as a histogram does: it computes which element that is. If two lanes chose the same one, both would load its old value, and one update would be lost. Lanes can take turns only at a single operation such as `+=`, whose result nothing else uses.
define void @histogram(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %k = load i32, ptr %q
  %p = getelementptr inbounds i32, ptr %a, i32 %k
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; One store alone keeps its order.
;; %i = {0,+,1}
;; iterations: %n
;; load %q: Strided(1)
;; store %p: Irregular
define void @scatter(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = getelementptr inbounds i32, ptr %b, i64 %i
  %k = load i32, ptr %q
  %p = getelementptr inbounds i32, ptr %a, i32 %k
  store i32 %k, ptr %p
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %a: Invariant
;; store %a: Invariant
;; forward 1: load %a -> store %a
;; backward 1: store %a -> load %a
;; safe lanes: 1
;; blocker: The load from %a reads what the store to %a wrote one iteration before.
define void @invariant_update(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = load i32, ptr %a
  store i32 %x, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; assumes %stride is 1: fails if (%stride ne 1)
;; load %p: Strided(1)
;; store %p: Strided(1)
define void @unit_stride(ptr %a, i64 %stride, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = mul i64 %i, %stride
  %p = getelementptr inbounds i32, ptr %a, i64 %j
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A stride of 1 would leave one iteration.
;; %i = {0,+,1}
;; iterations: %n
;; assumes a step of (4 * %n) bytes keeps the iterations apart: fails if ((((0 - (4 * %n)) smax (4 * %n)) ult 4) or (((0 - (4 * %n)) smax (4 * %n)) ugt 8796093022208))
;; load %p: Irregular
;; store %p: Irregular
define void @stride_is_the_trip_count(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = mul i64 %i, %n
  %p = getelementptr inbounds i32, ptr %a, i64 %j
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The second load must not move above the store that it reads.
;; %i = {0,+,1}
;; iterations: %n
;; load %x: Strided(2)
;; store %y: Strided(2)
;; load %y: Strided(2)
;; store %x: Strided(2)
;; group: load %x, gap
;; group: load %y, gap
define void @fields(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  %y = getelementptr i32, ptr %x, i64 1
  %u = load i32, ptr %x
  store i32 %u, ptr %y
  %v = load i32, ptr %y
  store i32 %v, ptr %x
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %z: Strided(3)
;; load %x: Strided(3)
;; store %x: Strided(3)
;; store %z: Strided(3)
;; group: load %x, gap, load %z
;; group: store %x, gap, store %z
define void @groups(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  %z = getelementptr i32, ptr %x, i64 2
  %u = load i32, ptr %z
  %v = load i32, ptr %x
  store i32 %u, ptr %x
  store i32 %v, ptr %z
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The nsw says nothing of the iterations that skip the store.
;; %i = {0,+,1}
;; iterations: %n
;; assumes the 32-bit counter that starts at %k and moves by 1 does not wrap as a signed number: fails if ((%n - 1) ugt (2147483647 - %k))
;; store %p: Strided(1)
define void @flags_under_a_guard(ptr %a, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i32 %i, 3
  br i1 %on, label %then, label %latch
then:
  %j = add nsw i32 %i, %k
  %p = getelementptr inbounds i32, ptr %a, i32 %j
  store i32 0, ptr %p
  br label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; store %p: Irregular
define void @padded_type(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = getelementptr inbounds i24, ptr %a, i64 %i
  store i24 0, ptr %p
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
