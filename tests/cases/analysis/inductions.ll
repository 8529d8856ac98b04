;; %i = {0,+,1}
;; %p = {%a,+,(4 * (sext %k to i64))}
;; %t = {0.000000e+00,+,%dt}
;; %previous = {-1,+,1}
;; iterations: %n
define void @kinds(ptr %a, float %dt, i64 %n, i16 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
  %t = phi float [ 0.0, %entry ], [ %t.next, %loop ]
  %previous = phi i64 [ -1, %entry ], [ %i, %loop ]
  %recurrence = phi i64 [ 5, %entry ], [ %i, %loop ]
  %square = phi i64 [ 0, %entry ], [ %square.next, %loop ]
  %p.next = getelementptr i32, ptr %p, i16 %k
  %t.next = fadd fast float %dt, %t
  %square.next = add i64 %square, %i
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;; %i = {0,+,1}
;; %x = {0,+,3}
;; iterations: %n
;; assumes the 16-bit counter that starts at 0 and moves by 3 does not wrap as a signed number: fails if ((%n - 1) ugt 10922)
define void @through_a_cast(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i32 [ 0, %entry ], [ %x.next, %loop ]
  %narrow = trunc i32 %x to i16
  %wide = sext i16 %narrow to i32
  %x.next = add i32 %wide, 3
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The counter is sure to leave its two bits, so it is no induction.
;; %i = {0,+,1}
;; iterations: 100
define void @meant_to_wrap() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i32 [ 0, %entry ], [ %x.next, %loop ]
  %low = and i32 %x, 3
  %x.next = add i32 %low, 1
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %i.next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; %wide is no induction, yet the address moves evenly while %i does not wrap.
;; %i = {0,+,1}
;; iterations: (1 umax %n)
;; assumes the 32-bit counter that starts at 1 and moves by 1 does not wrap as an unsigned number: fails if (((1 umax %n) - 1) ugt 4294967294)
;; assumes the 32-bit counter that starts at 0 and moves by 1 does not wrap as an unsigned number: fails if (((1 umax %n) - 1) ugt 4294967295)
;; store %p: Strided(1)
define void @widened_copy(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = phi i64 [ 0, %entry ], [ %wide.next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %p
  %after = add i32 %i, 1
  %wide.next = zext i32 %after to i64
  %i.next = add i32 %i, 1
  %more = icmp ult i64 %wide.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
