;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
;; checks %a is behind %b, or a whole vector iteration ahead of it: fails if ((%a - %b) ult VF * UF * 4)
define void @same_size(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to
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
;; checks %b and %a do not overlap: fails if (((%a - %b) ult (4 * %n)) or ((%b - %a) ult (2 * %n)))
define void @other_size(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i16, ptr %a, i64 %i
  store i16 0, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The store does not show that its whole range exists, so its length may overflow.
;; %i = {0,+,1}
;; iterations: %n
;; load %from: Strided(1)
;; store %to: Strided(1)
;; checks %b and %a do not overlap: fails if ((((%a - %b) ult (4 * %n)) or ((%b - %a) ult (2 * %n))) or ((%n - 1) ugt 9223372036854775806))
define void @guarded_store(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %on = icmp ne i64 %i, 3
  br i1 %on, label %then, label %latch
then:
  %to = getelementptr inbounds i16, ptr %a, i64 %i
  store i16 0, ptr %to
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
;; load %from: Strided(1)
;; store %to: Strided(1)
define void @restrict(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to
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
define void @loaded_pointer(ptr noalias %a, ptr %slot, i64 %n) {
entry:
  %b = load ptr, ptr %slot
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to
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
;; checks %a is behind %b, or a whole vector iteration ahead of it: fails if ((%a - %b) ult VF * UF * 4)
define void @escaped(ptr noalias %a, ptr %slot, i64 %n) {
entry:
  store ptr %a, ptr %slot
  %b = load ptr, ptr %slot
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %q: Irregular
;; load %from: Irregular
;; store %to: Strided(1)
;; checks %a is behind %left, or a whole vector iteration ahead of it: fails if ((%a - %left) ult VF * UF * 4)
;; checks %a is behind %right, or a whole vector iteration ahead of it: fails if ((%a - %right) ult VF * UF * 4)
define void @forked(ptr noalias %c, ptr %a, ptr %left, ptr %right, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = getelementptr inbounds i8, ptr %c, i64 %i
  %pick = load i1, ptr %q
  %b = select i1 %pick, ptr %left, ptr %right
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %from: Irregular
;; store %to: Strided(1)
;; checks %b and %a do not overlap: fails if (((%a - %b) ult 64) or ((%b - %a) ult (4 * %n)))
define void @small_table(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %low = and i64 %i, 15
  %from = getelementptr inbounds i32, ptr %b, i64 %low
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %to
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; iterations: %n
;; load %b: Invariant
;; store %to: Strided(1)
;; backward ?: store %to -> load %b
;; blocker: The store to %to and the load from %b may touch the same memory in different iterations: pointers into different address spaces cannot be compared before the loop.
define void @address_spaces(ptr %a, ptr addrspace(1) %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = load i32, ptr addrspace(1) %b
  %to = getelementptr inbounds i32, ptr %a, i64 %i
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
define void @other_type(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !tbaa !4
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !tbaa !5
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
;; checks %a is behind %b, or a whole vector iteration ahead of it: fails if ((%a - %b) ult VF * UF * 4)
define void @char_type(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !tbaa !4
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !tbaa !6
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
define void @other_field(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !tbaa !8
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !tbaa !9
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
;; checks %a is behind %b, or a whole vector iteration ahead of it: fails if ((%a - %b) ult VF * UF * 4)
define void @field_and_its_type(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !tbaa !4
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !tbaa !9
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
define void @scopes(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !alias.scope !12
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !noalias !12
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
;; checks %a is behind %b, or a whole vector iteration ahead of it: fails if ((%a - %b) ult VF * UF * 4)
define void @scopes_of_one_iteration(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !12)
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !alias.scope !12
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !noalias !12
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
define void @parallel(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from, !llvm.access.group !13
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %to, !llvm.access.group !13
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !14
exit:
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = !{!"pair", !2, i64 0, !2, i64 4}
!8 = !{!7, !2, i64 0}
!9 = !{!7, !2, i64 4}
!10 = distinct !{!10}
!11 = distinct !{!11, !10}
!12 = !{!11}
!13 = distinct !{}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.parallel_accesses", !13}
