;; %i = {0,+,1}
;; iterations: 100
;; load %p: Strided(1), dereferenceable
define void @fits(ptr align 4 dereferenceable(400) %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: 101
;; load %p: Strided(1)
define void @one_too_many(ptr align 4 dereferenceable(400) %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, 101
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: 100
;; load %p: Strided(1)
define void @not_aligned(ptr dereferenceable(400) %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: 100
;; load %p: Strided(1), dereferenceable
define void @on_the_stack() {
entry:
  %a = alloca [100 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %p: Strided(1), dereferenceable
;; store %q: Strided(1)
define void @stored_anyway(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %q = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %q, align 4
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %p: Strided(1), dereferenceable
define void @assumed(ptr align 4 %a, i64 %n) {
entry:
  %bytes = shl nuw i64 %n, 2
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %a, i64 %bytes) ]
  %enter = icmp ne i64 %n, 0
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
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
define void @may_be_freed(ptr align 4 %a, i64 %n) {
entry:
  %bytes = shl nuw i64 %n, 2
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %a, i64 %bytes) ]
  call void @unknown()
  %enter = icmp ne i64 %n, 0
  br i1 %enter, label %preheader, label %return
preheader:
  br label %loop
loop:
  %i = phi i64 [ 0, %preheader ], [ %i.next, %latch ]
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %return
return:
  ret void
}

declare void @llvm.assume(i1)
declare void @unknown()
