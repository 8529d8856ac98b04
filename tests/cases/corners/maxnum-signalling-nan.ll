; Right: what the scalar loop gives, or a refusal. On AArch64 a signalling NaN makes maxnum return a quiet
; one, which the next element replaces: {9, 5, 1, 1, sNaN, 1, 1, 1} gives 1. Treated as quiet, it gives 9.
;; agrees {"target": "neon", "vf": 4}
;; agrees {"target": "neon", "vf": 2, "uf": 2, "tail": "fold"}
;; agrees {"target": "sve", "vf": 4, "scalable": true}
;; agrees {"tail": "evl", "in_loop_reductions": true}
;; agrees {"uf": 2, "epilogue_vf": 2}
;; agrees {"target": "avx2", "vf": 8}
;; has `is.fpclass` {"target": "neon", "vf": 4}
;; lacks `is.fpclass` {"target": "avx2", "vf": 8}
declare float @llvm.maxnum.f32(float, float)

define float @max(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %m = phi float [ 0.0, %entry ], [ %max, %loop ]
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %p, align 4
  %max = call float @llvm.maxnum.f32(float %m, float %x)
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %max
}
