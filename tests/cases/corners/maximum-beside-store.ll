; A loop that stores cannot be run again after a signalling NaN. Machines that skip such a NaN need not.
;; declines `signalling NaN` {"target": "neon", "vf": 4}
;; agrees {"target": "avx2", "vf": 8}
declare float @llvm.maxnum.f32(float, float)

define float @f(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %m = phi float [ 0.0, %entry ], [ %max, %loop ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %p, align 4
  %max = call float @llvm.maxnum.f32(float %m, float %x)
  store float 1.0, ptr %p, align 4
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %max
}
