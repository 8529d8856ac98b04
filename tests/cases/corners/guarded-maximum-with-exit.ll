; The record of signalling NaNs follows the maximum through branches, and is looked at after an early exit too.
;; agrees {"target": "neon", "vf": 4}
;; agrees {"vf": 4, "uf": 2, "tail": "fold", "branches": "skip-empty"}
;; agrees {"vf": 4, "masks": "per-operation"}
@a = global [64 x float] zeroinitializer
@c = global [64 x i32] zeroinitializer
declare float @llvm.minnum.f32(float, float)

define float @f(float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %m = phi float [ %start, %entry ], [ %least, %latch ]
  %c.at = getelementptr inbounds i32, ptr @c, i64 %i
  %c = load i32, ptr %c.at, align 4
  %stops = icmp eq i32 %c, 77
  br i1 %stops, label %exit, label %test
test:
  %counts = icmp sgt i32 %c, -5
  br i1 %counts, label %then, label %latch
then:
  %a.at = getelementptr inbounds float, ptr @a, i64 %i
  %x = load float, ptr %a.at, align 4
  %less = call float @llvm.minnum.f32(float %x, float %m)
  br label %latch
latch:
  %least = phi float [ %less, %then ], [ %m, %test ]
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %loop
exit:
  %result = phi float [ %m, %loop ], [ %least, %latch ]
  ret float %result
}
