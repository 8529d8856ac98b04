; ModuleID = 'words.c'
source_filename = "words.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, i32 }

@grid = dso_local local_unnamed_addr global [16 x [64 x i32]] zeroinitializer, align 16, !dbg !0
@total = dso_local local_unnamed_addr global i32 0, align 4, !dbg !7

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @fields(ptr noundef readonly captures(none) %p, float noundef %dt) local_unnamed_addr #0 !dbg !25 {
entry:
    #dbg_value(ptr %p, !44, !DIExpression(), !48)
    #dbg_value(float %dt, !45, !DIExpression(), !48)
    #dbg_value(i32 0, !46, !DIExpression(), !49)
  %n = getelementptr inbounds nuw i8, ptr %p, i64 24
    #dbg_value(i32 0, !46, !DIExpression(), !49)
  %0 = load i32, ptr %n, align 8, !dbg !50, !tbaa !52
  %cmp19 = icmp sgt i32 %0, 0, !dbg !57
  br i1 %cmp19, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !58

for.body.lr.ph:                                   ; preds = %entry
  %alive = getelementptr inbounds nuw i8, ptr %p, i64 16
  %vx = getelementptr inbounds nuw i8, ptr %p, i64 8
  br label %for.body, !dbg !58

for.cond.for.cond.cleanup_crit_edge:              ; preds = %if.end
  br label %for.cond.cleanup, !dbg !59

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %if.end ]
    #dbg_value(i64 %indvars.iv, !46, !DIExpression(), !49)
  %1 = load ptr, ptr %alive, align 8, !dbg !60, !tbaa !62
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i64 %indvars.iv, !dbg !63
  %2 = load i8, ptr %arrayidx, align 1, !dbg !63, !tbaa !64
  %cmp1 = icmp ugt i8 %2, -56, !dbg !65
  br i1 %cmp1, label %if.then, label %if.end, !dbg !66

if.then:                                          ; preds = %for.body
  %3 = load ptr, ptr %vx, align 8, !dbg !67, !tbaa !69
  %arrayidx4 = getelementptr inbounds nuw float, ptr %3, i64 %indvars.iv, !dbg !70
  %4 = load float, ptr %arrayidx4, align 4, !dbg !70, !tbaa !71
  %5 = load ptr, ptr %p, align 8, !dbg !73, !tbaa !74
  %arrayidx6 = getelementptr inbounds nuw float, ptr %5, i64 %indvars.iv, !dbg !75
  %6 = load float, ptr %arrayidx6, align 4, !dbg !76, !tbaa !71
  %7 = tail call float @llvm.fmuladd.f32(float %4, float %dt, float %6), !dbg !77
  store float %7, ptr %arrayidx6, align 4, !dbg !78, !tbaa !71
  store i8 -1, ptr %arrayidx, align 1, !dbg !79, !tbaa !64
  br label %if.end, !dbg !80

if.end:                                           ; preds = %if.then, %for.body
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !81
    #dbg_value(i64 %indvars.iv.next, !46, !DIExpression(), !49)
  %8 = load i32, ptr %n, align 8, !dbg !50, !tbaa !52
  %9 = sext i32 %8 to i64, !dbg !82
  %cmp = icmp slt i64 %indvars.iv.next, %9, !dbg !82
  br i1 %cmp, label %for.body, label %for.cond.for.cond.cleanup_crit_edge, !dbg !59, !llvm.loop !83

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !88
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @hoisted(ptr noundef readonly captures(none) %p) local_unnamed_addr #0 !dbg !89 {
entry:
    #dbg_value(ptr %p, !93, !DIExpression(), !96)
    #dbg_value(i32 0, !94, !DIExpression(), !97)
  %vx = getelementptr inbounds nuw i8, ptr %p, i64 8
  %0 = load ptr, ptr %vx, align 8, !tbaa !69
  %ages = getelementptr inbounds nuw i8, ptr %p, i64 28
  %1 = load ptr, ptr %p, align 8, !tbaa !74
    #dbg_value(i32 0, !94, !DIExpression(), !97)
  br label %for.body, !dbg !98

for.cond.cleanup:                                 ; preds = %for.body
  br label %for.end

for.body:                                         ; preds = %entry, %for.body
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %for.body ]
    #dbg_value(i64 %indvars.iv, !94, !DIExpression(), !97)
  %arrayidx = getelementptr inbounds nuw float, ptr %0, i64 %indvars.iv, !dbg !99
  %2 = load float, ptr %arrayidx, align 4, !dbg !99, !tbaa !71
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %ages, i64 %indvars.iv, !dbg !101
  %3 = load i32, ptr %arrayidx2, align 4, !dbg !101, !tbaa !21
  %conv = sitofp i32 %3 to float, !dbg !101
  %sub = fsub float %2, %conv, !dbg !102
  %arrayidx4 = getelementptr inbounds nuw float, ptr %1, i64 %indvars.iv, !dbg !103
  store float %sub, ptr %arrayidx4, align 4, !dbg !104, !tbaa !71
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !105
    #dbg_value(i64 %indvars.iv.next, !94, !DIExpression(), !97)
  %exitcond.not = icmp eq i64 %indvars.iv.next, 8, !dbg !106
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !107, !llvm.loop !108

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !111
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @records(ptr noalias noundef writeonly captures(none) %a, ptr noundef readonly captures(none) %p, ptr noundef readonly captures(none) %index, i32 noundef %n) local_unnamed_addr #2 !dbg !112 {
entry:
    #dbg_value(ptr %a, !126, !DIExpression(), !132)
    #dbg_value(ptr %p, !127, !DIExpression(), !132)
    #dbg_value(ptr %index, !128, !DIExpression(), !132)
    #dbg_value(i32 %n, !129, !DIExpression(), !132)
    #dbg_value(i32 0, !130, !DIExpression(), !133)
  %cmp16 = icmp sgt i32 %n, 0, !dbg !134
  br i1 %cmp16, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !136

for.body.lr.ph:                                   ; preds = %entry
  %0 = zext nneg i32 %n to i64, !dbg !136
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !137
  %1 = getelementptr i32, ptr %index, i64 %0
  br label %for.body, !dbg !136

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !138

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %for.body ]
    #dbg_value(i64 %indvars.iv, !130, !DIExpression(), !133)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !139
  %arrayidx = getelementptr inbounds nuw %struct.point, ptr %p, i64 %indvars.iv.next, !dbg !140
  %y = getelementptr inbounds nuw i8, ptr %arrayidx, i64 4, !dbg !141
  %2 = load i32, ptr %y, align 4, !dbg !141, !tbaa !142
  %3 = xor i64 %indvars.iv, -1, !dbg !144
  %arrayidx3 = getelementptr i32, ptr %1, i64 %3, !dbg !145
  %4 = load i32, ptr %arrayidx3, align 4, !dbg !145, !tbaa !21
  %idxprom4 = sext i32 %4 to i64, !dbg !146
  %arrayidx5 = getelementptr inbounds %struct.point, ptr %p, i64 %idxprom4, !dbg !146
  %5 = load i32, ptr %arrayidx5, align 4, !dbg !147, !tbaa !148
  %sub6 = sub nsw i32 %2, %5, !dbg !149
  %.idx = shl nuw nsw i64 %indvars.iv, 3, !dbg !150
  %6 = getelementptr inbounds nuw i8, ptr %a, i64 %.idx, !dbg !150
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %6, i64 4, !dbg !150
  store i32 %sub6, ptr %arrayidx9, align 4, !dbg !151, !tbaa !21
    #dbg_value(i64 %indvars.iv.next, !130, !DIExpression(), !133)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !137
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !138, !llvm.loop !152

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !155
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @rows(ptr noundef readonly captures(none) %m, i32 noundef %r, i64 noundef %n) local_unnamed_addr #0 !dbg !156 {
entry:
    #dbg_value(ptr %m, !162, !DIExpression(), !167)
    #dbg_value(i32 %r, !163, !DIExpression(), !167)
    #dbg_value(i64 %n, !164, !DIExpression(), !167)
    #dbg_value(i64 1, !165, !DIExpression(), !168)
  %cmp11 = icmp sgt i64 %n, 1, !dbg !169
  br i1 %cmp11, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !171

for.body.lr.ph:                                   ; preds = %entry
  %idxprom = sext i32 %r to i64
  %arrayidx = getelementptr inbounds [64 x i32], ptr @grid, i64 %idxprom
  %arrayidx3 = getelementptr inbounds ptr, ptr %m, i64 %idxprom
  %0 = load ptr, ptr %arrayidx3, align 8, !tbaa !172
  br label %for.body, !dbg !171

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !174

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %j.012 = phi i64 [ 1, %for.body.lr.ph ], [ %inc, %for.body ]
    #dbg_value(i64 %j.012, !165, !DIExpression(), !168)
  %1 = getelementptr i32, ptr %arrayidx, i64 %j.012, !dbg !175
  %arrayidx1 = getelementptr i8, ptr %1, i64 -4, !dbg !175
  %2 = load i32, ptr %arrayidx1, align 4, !dbg !177, !tbaa !21
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %0, i64 %j.012, !dbg !178
  store i32 %2, ptr %arrayidx4, align 4, !dbg !179, !tbaa !21
  %3 = load i32, ptr @total, align 4, !dbg !180, !tbaa !21
  %4 = trunc i64 %j.012 to i32, !dbg !181
  %conv5 = add i32 %3, %4, !dbg !181
  store i32 %conv5, ptr @total, align 4, !dbg !182, !tbaa !21
  %inc = add nuw nsw i64 %j.012, 1, !dbg !183
    #dbg_value(i64 %inc, !165, !DIExpression(), !168)
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !184
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !174, !llvm.loop !185

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !188
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @constants(ptr noalias noundef captures(none) %y, ptr noundef readonly captures(none) %u, ptr noundef readonly captures(none) %s, i32 noundef %a, i32 noundef %b) local_unnamed_addr #2 !dbg !189 {
entry:
    #dbg_value(ptr %y, !199, !DIExpression(), !206)
    #dbg_value(ptr %u, !200, !DIExpression(), !206)
    #dbg_value(ptr %s, !201, !DIExpression(), !206)
    #dbg_value(i32 %a, !202, !DIExpression(), !206)
    #dbg_value(i32 %b, !203, !DIExpression(), !206)
    #dbg_value(i32 0, !204, !DIExpression(), !207)
  %conv = sitofp i32 %a to float
  %conv5 = sitofp i32 %b to float
  %div = fdiv float %conv, %conv5
  %sub = fadd float %div, 0xBFB99999A0000000
  br label %for.body, !dbg !208

for.cond.cleanup:                                 ; preds = %if.end26
  br label %for.end

for.body:                                         ; preds = %entry, %if.end26
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %if.end26 ]
    #dbg_value(i64 %indvars.iv, !204, !DIExpression(), !207)
  %arrayidx = getelementptr inbounds nuw float, ptr %y, i64 %indvars.iv, !dbg !209
  %0 = load float, ptr %arrayidx, align 4, !dbg !209, !tbaa !71
  %cmp1 = fcmp olt float %0, 0x4023FFFFE0000000, !dbg !213
  br i1 %cmp1, label %land.lhs.true, label %if.end, !dbg !214

land.lhs.true:                                    ; preds = %for.body
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %u, i64 %indvars.iv, !dbg !215
  %1 = load i32, ptr %arrayidx3, align 4, !dbg !215, !tbaa !21
  %cmp4 = icmp ugt i32 %1, -17, !dbg !216
  br i1 %cmp4, label %if.then, label %if.end, !dbg !217

if.then:                                          ; preds = %land.lhs.true
  store float %sub, ptr %arrayidx, align 4, !dbg !218, !tbaa !71
  br label %if.end, !dbg !219

if.end:                                           ; preds = %if.then, %land.lhs.true, %for.body
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %s, i64 %indvars.iv, !dbg !220
  %2 = load i8, ptr %arrayidx9, align 1, !dbg !220, !tbaa !64
  %cmp11 = icmp ugt i8 %2, 96, !dbg !222
  br i1 %cmp11, label %land.lhs.true13, label %if.end26, !dbg !223

land.lhs.true13:                                  ; preds = %if.end
  %cmp17 = icmp ult i8 %2, 123, !dbg !224
  br i1 %cmp17, label %if.then19, label %if.end26, !dbg !225

if.then19:                                        ; preds = %land.lhs.true13
  %arrayidx21 = getelementptr inbounds nuw i32, ptr %u, i64 %indvars.iv, !dbg !226
  %3 = load i32, ptr %arrayidx21, align 4, !dbg !226, !tbaa !21
  %div2239 = lshr i32 %3, 3, !dbg !227
  %conv23 = uitofp nneg i32 %div2239 to float, !dbg !228
  store float %conv23, ptr %arrayidx, align 4, !dbg !229, !tbaa !71
  br label %if.end26, !dbg !230

if.end26:                                         ; preds = %if.then19, %land.lhs.true13, %if.end
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !231
    #dbg_value(i64 %indvars.iv.next, !204, !DIExpression(), !207)
  %exitcond.not = icmp eq i64 %indvars.iv.next, 100, !dbg !232
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !233, !llvm.loop !234

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !237
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @macros(ptr noalias noundef writeonly captures(none) %a, ptr noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #2 !dbg !238 {
entry:
    #dbg_value(ptr %a, !242, !DIExpression(), !251)
    #dbg_value(ptr %b, !243, !DIExpression(), !251)
    #dbg_value(i64 %n, !244, !DIExpression(), !251)
    #dbg_value(i64 0, !245, !DIExpression(), !252)
  %cmp13 = icmp sgt i64 %n, 0, !dbg !253
  br i1 %cmp13, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !254

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !254

for.cond.for.cond.cleanup_crit_edge:              ; preds = %cond.end
  br label %for.cond.cleanup, !dbg !255

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %cond.end
  %"gr\C3\B6\C3\9Fe.014" = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %cond.end ]
    #dbg_value(i64 %"gr\C3\B6\C3\9Fe.014", !245, !DIExpression(), !252)
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %"gr\C3\B6\C3\9Fe.014", !dbg !256
  %0 = load i32, ptr %arrayidx, align 4, !dbg !256, !tbaa !21
  %mul = mul nsw i32 %0, %0, !dbg !257
    #dbg_value(i32 %mul, !247, !DIExpression(), !258)
    #dbg_value(i32 %mul, !250, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !258)
  %cmp2 = icmp samesign ugt i32 %mul, 2, !dbg !259
  br i1 %cmp2, label %cond.true, label %cond.false, !dbg !260

cond.true:                                        ; preds = %for.body
  %conv = add nuw i32 %mul, 1, !dbg !261
  %conv4 = and i32 %conv, 255, !dbg !262
    #dbg_value(i32 %conv, !250, !DIExpression(), !258)
  br label %cond.end, !dbg !263

cond.false:                                       ; preds = %for.body
  %sub = sub nsw i32 0, %mul, !dbg !264
  br label %cond.end, !dbg !263

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %conv4, %cond.true ], [ %sub, %cond.false ], !dbg !265
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %a, i64 %"gr\C3\B6\C3\9Fe.014", !dbg !266
  store i32 %cond, ptr %arrayidx5, align 4, !dbg !267, !tbaa !21
  %inc = add nuw nsw i64 %"gr\C3\B6\C3\9Fe.014", 1, !dbg !268
    #dbg_value(i64 %inc, !245, !DIExpression(), !252)
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !269
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !255, !llvm.loop !270

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !273
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @pointers(ptr noundef writeonly captures(none) %out, ptr noundef readonly captures(address) %first, ptr noundef readnone captures(address) %last) local_unnamed_addr #2 !dbg !274 {
entry:
    #dbg_value(ptr %out, !282, !DIExpression(), !285)
    #dbg_value(ptr %first, !283, !DIExpression(), !285)
    #dbg_value(ptr %last, !284, !DIExpression(), !285)
  %cmp.not4 = icmp eq ptr %first, %last, !dbg !286
  br i1 %cmp.not4, label %while.end, label %while.body.lr.ph, !dbg !287

while.body.lr.ph:                                 ; preds = %entry
  br label %while.body, !dbg !287

while.body:                                       ; preds = %while.body.lr.ph, %while.body
  %out.addr.06 = phi ptr [ %out, %while.body.lr.ph ], [ %incdec.ptr2, %while.body ]
  %first.addr.05 = phi ptr [ %first, %while.body.lr.ph ], [ %incdec.ptr, %while.body ]
    #dbg_value(ptr %out.addr.06, !282, !DIExpression(), !285)
    #dbg_value(ptr %first.addr.05, !283, !DIExpression(), !285)
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %first.addr.05, i64 2, !dbg !288
    #dbg_value(ptr %incdec.ptr, !283, !DIExpression(), !285)
  %0 = load i16, ptr %first.addr.05, align 2, !dbg !289, !tbaa !290
  %1 = ashr i16 %0, 1, !dbg !292
  %incdec.ptr2 = getelementptr inbounds nuw i8, ptr %out.addr.06, i64 2, !dbg !293
    #dbg_value(ptr %incdec.ptr2, !282, !DIExpression(), !285)
  store i16 %1, ptr %out.addr.06, align 2, !dbg !294, !tbaa !290
  %cmp.not = icmp eq ptr %incdec.ptr, %last, !dbg !295
  br i1 %cmp.not, label %while.cond.while.end_crit_edge, label %while.body, !dbg !296, !llvm.loop !297

while.cond.while.end_crit_edge:                   ; preds = %while.body
  br label %while.end, !dbg !296

while.end:                                        ; preds = %while.cond.while.end_crit_edge, %entry
  ret void, !dbg !300
}

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!14, !15, !16, !17, !18, !19, !20}
!llvm.errno.tbaa = !{!21}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "grid", scope: !2, file: !3, line: 7, type: !10, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !6, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "words.c", directory: ".", checksumkind: CSK_MD5, checksum: "eae04f44a31da8f46670b7085e61daad")
!4 = !{!5}
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!6 = !{!7, !0}
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "total", scope: !2, file: !3, line: 7, type: !9, isLocal: false, isDefinition: true)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 32768, elements: !11)
!11 = !{!12, !13}
!12 = !DISubrange(count: 16)
!13 = !DISubrange(count: 64)
!14 = !{i32 7, !"Dwarf Version", i32 5}
!15 = !{i32 2, !"Debug Info Version", i32 3}
!16 = !{i32 1, !"wchar_size", i32 4}
!17 = !{i32 8, !"PIC Level", i32 2}
!18 = !{i32 7, !"PIE Level", i32 2}
!19 = !{i32 7, !"uwtable", i32 2}
!20 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!21 = !{!22, !22, i64 0}
!22 = !{!"int", !23, i64 0}
!23 = !{!"omnipotent char", !24, i64 0}
!24 = !{!"Simple C/C++ TBAA"}
!25 = distinct !DISubprogram(name: "fields", scope: !3, file: !3, line: 9, type: !26, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !43, keyInstructions: true)
!26 = !DISubroutineType(types: !27)
!27 = !{null, !28, !5}
!28 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !29, size: 64)
!29 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "particles", file: !3, line: 3, size: 512, elements: !30)
!30 = !{!31, !33, !34, !38, !39}
!31 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !29, file: !3, line: 3, baseType: !32, size: 64)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "vx", scope: !29, file: !3, line: 3, baseType: !32, size: 64, offset: 64)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "alive", scope: !29, file: !3, line: 3, baseType: !35, size: 64, offset: 128)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64)
!36 = !DIDerivedType(tag: DW_TAG_typedef, name: "byte", file: !3, line: 2, baseType: !37)
!37 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!38 = !DIDerivedType(tag: DW_TAG_member, name: "n", scope: !29, file: !3, line: 3, baseType: !9, size: 32, offset: 192)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "ages", scope: !29, file: !3, line: 3, baseType: !40, size: 256, offset: 224)
!40 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 256, elements: !41)
!41 = !{!42}
!42 = !DISubrange(count: 8)
!43 = !{!44, !45, !46}
!44 = !DILocalVariable(name: "p", arg: 1, scope: !25, file: !3, line: 9, type: !28)
!45 = !DILocalVariable(name: "dt", arg: 2, scope: !25, file: !3, line: 9, type: !5)
!46 = !DILocalVariable(name: "i", scope: !47, file: !3, line: 10, type: !9)
!47 = distinct !DILexicalBlock(scope: !25, file: !3, line: 10, column: 3)
!48 = !DILocation(line: 0, scope: !25)
!49 = !DILocation(line: 0, scope: !47)
!50 = !DILocation(line: 10, column: 26, scope: !51)
!51 = distinct !DILexicalBlock(scope: !47, file: !3, line: 10, column: 3)
!52 = !{!53, !22, i64 24}
!53 = !{!"particles", !54, i64 0, !54, i64 8, !56, i64 16, !22, i64 24, !23, i64 28}
!54 = !{!"p1 float", !55, i64 0}
!55 = !{!"any pointer", !23, i64 0}
!56 = !{!"p1 omnipotent char", !55, i64 0}
!57 = !DILocation(line: 10, column: 21, scope: !51, atomGroup: 13, atomRank: 1)
!58 = !DILocation(line: 10, column: 3, scope: !47, atomGroup: 14, atomRank: 1)
!59 = !DILocation(line: 10, column: 3, scope: !47, atomGroup: 3, atomRank: 1)
!60 = !DILocation(line: 11, column: 12, scope: !61)
!61 = distinct !DILexicalBlock(scope: !51, file: !3, line: 11, column: 9)
!62 = !{!53, !56, i64 16}
!63 = !DILocation(line: 11, column: 9, scope: !61)
!64 = !{!23, !23, i64 0}
!65 = !DILocation(line: 11, column: 21, scope: !61, atomGroup: 4, atomRank: 2)
!66 = !DILocation(line: 11, column: 21, scope: !61, atomGroup: 4, atomRank: 1)
!67 = !DILocation(line: 12, column: 21, scope: !68)
!68 = distinct !DILexicalBlock(scope: !61, file: !3, line: 11, column: 28)
!69 = !{!53, !54, i64 8}
!70 = !DILocation(line: 12, column: 18, scope: !68)
!71 = !{!72, !72, i64 0}
!72 = !{!"float", !23, i64 0}
!73 = !DILocation(line: 12, column: 10, scope: !68)
!74 = !{!53, !54, i64 0}
!75 = !DILocation(line: 12, column: 7, scope: !68)
!76 = !DILocation(line: 12, column: 15, scope: !68)
!77 = !DILocation(line: 12, column: 15, scope: !68, atomGroup: 5, atomRank: 2)
!78 = !DILocation(line: 12, column: 15, scope: !68, atomGroup: 5, atomRank: 1)
!79 = !DILocation(line: 13, column: 19, scope: !68, atomGroup: 6, atomRank: 1)
!80 = !DILocation(line: 14, column: 5, scope: !68)
!81 = !DILocation(line: 10, column: 30, scope: !51, atomGroup: 7, atomRank: 2)
!82 = !DILocation(line: 10, column: 21, scope: !51, atomGroup: 2, atomRank: 1)
!83 = distinct !{!83, !84, !85, !86, !87}
!84 = !DILocation(line: 10, column: 3, scope: !47)
!85 = !DILocation(line: 14, column: 5, scope: !47)
!86 = !{!"llvm.loop.mustprogress"}
!87 = !{!"llvm.loop.unroll.disable"}
!88 = !DILocation(line: 15, column: 1, scope: !25, atomGroup: 9, atomRank: 1)
!89 = distinct !DISubprogram(name: "hoisted", scope: !3, file: !3, line: 17, type: !90, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !92, keyInstructions: true)
!90 = !DISubroutineType(types: !91)
!91 = !{null, !28}
!92 = !{!93, !94}
!93 = !DILocalVariable(name: "p", arg: 1, scope: !89, file: !3, line: 17, type: !28)
!94 = !DILocalVariable(name: "k", scope: !95, file: !3, line: 18, type: !9)
!95 = distinct !DILexicalBlock(scope: !89, file: !3, line: 18, column: 3)
!96 = !DILocation(line: 0, scope: !89)
!97 = !DILocation(line: 0, scope: !95)
!98 = !DILocation(line: 18, column: 3, scope: !95, atomGroup: 16, atomRank: 1)
!99 = !DILocation(line: 19, column: 15, scope: !100)
!100 = distinct !DILexicalBlock(scope: !95, file: !3, line: 18, column: 3)
!101 = !DILocation(line: 19, column: 26, scope: !100)
!102 = !DILocation(line: 19, column: 24, scope: !100, atomGroup: 4, atomRank: 2)
!103 = !DILocation(line: 19, column: 5, scope: !100)
!104 = !DILocation(line: 19, column: 13, scope: !100, atomGroup: 4, atomRank: 1)
!105 = !DILocation(line: 18, column: 27, scope: !100, atomGroup: 5, atomRank: 2)
!106 = !DILocation(line: 18, column: 21, scope: !100, atomGroup: 2, atomRank: 1)
!107 = !DILocation(line: 18, column: 3, scope: !95, atomGroup: 3, atomRank: 1)
!108 = distinct !{!108, !109, !110, !86, !87}
!109 = !DILocation(line: 18, column: 3, scope: !95)
!110 = !DILocation(line: 19, column: 35, scope: !95)
!111 = !DILocation(line: 20, column: 1, scope: !89, atomGroup: 7, atomRank: 1)
!112 = distinct !DISubprogram(name: "records", scope: !3, file: !3, line: 22, type: !113, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !125, keyInstructions: true)
!113 = !DISubroutineType(types: !114)
!114 = !{null, !115, !117, !123, !9}
!115 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !116)
!116 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!117 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !118, size: 64)
!118 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !119)
!119 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !3, line: 4, size: 64, elements: !120)
!120 = !{!121, !122}
!121 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !119, file: !3, line: 4, baseType: !9, size: 32)
!122 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !119, file: !3, line: 4, baseType: !9, size: 32, offset: 32)
!123 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !124, size: 64)
!124 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!125 = !{!126, !127, !128, !129, !130}
!126 = !DILocalVariable(name: "a", arg: 1, scope: !112, file: !3, line: 22, type: !115)
!127 = !DILocalVariable(name: "p", arg: 2, scope: !112, file: !3, line: 22, type: !117)
!128 = !DILocalVariable(name: "index", arg: 3, scope: !112, file: !3, line: 22, type: !123)
!129 = !DILocalVariable(name: "n", arg: 4, scope: !112, file: !3, line: 22, type: !9)
!130 = !DILocalVariable(name: "i", scope: !131, file: !3, line: 23, type: !9)
!131 = distinct !DILexicalBlock(scope: !112, file: !3, line: 23, column: 3)
!132 = !DILocation(line: 0, scope: !112)
!133 = !DILocation(line: 0, scope: !131)
!134 = !DILocation(line: 23, column: 21, scope: !135, atomGroup: 17, atomRank: 1)
!135 = distinct !DILexicalBlock(scope: !131, file: !3, line: 23, column: 3)
!136 = !DILocation(line: 23, column: 3, scope: !131, atomGroup: 18, atomRank: 1)
!137 = !DILocation(line: 23, column: 21, scope: !135, atomGroup: 2, atomRank: 1)
!138 = !DILocation(line: 23, column: 3, scope: !131, atomGroup: 3, atomRank: 1)
!139 = !DILocation(line: 24, column: 24, scope: !135)
!140 = !DILocation(line: 24, column: 20, scope: !135)
!141 = !DILocation(line: 24, column: 29, scope: !135)
!142 = !{!143, !22, i64 4}
!143 = !{!"point", !22, i64 0, !22, i64 4}
!144 = !DILocation(line: 24, column: 47, scope: !135)
!145 = !DILocation(line: 24, column: 35, scope: !135)
!146 = !DILocation(line: 24, column: 33, scope: !135)
!147 = !DILocation(line: 24, column: 53, scope: !135)
!148 = !{!143, !22, i64 0}
!149 = !DILocation(line: 24, column: 31, scope: !135, atomGroup: 4, atomRank: 2)
!150 = !DILocation(line: 24, column: 5, scope: !135)
!151 = !DILocation(line: 24, column: 18, scope: !135, atomGroup: 4, atomRank: 1)
!152 = distinct !{!152, !153, !154, !86, !87}
!153 = !DILocation(line: 23, column: 3, scope: !131)
!154 = !DILocation(line: 24, column: 53, scope: !131)
!155 = !DILocation(line: 25, column: 1, scope: !112, atomGroup: 7, atomRank: 1)
!156 = distinct !DISubprogram(name: "rows", scope: !3, file: !3, line: 27, type: !157, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !161, keyInstructions: true)
!157 = !DISubroutineType(types: !158)
!158 = !{null, !159, !9, !160}
!159 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !116, size: 64)
!160 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!161 = !{!162, !163, !164, !165}
!162 = !DILocalVariable(name: "m", arg: 1, scope: !156, file: !3, line: 27, type: !159)
!163 = !DILocalVariable(name: "r", arg: 2, scope: !156, file: !3, line: 27, type: !9)
!164 = !DILocalVariable(name: "n", arg: 3, scope: !156, file: !3, line: 27, type: !160)
!165 = !DILocalVariable(name: "j", scope: !166, file: !3, line: 28, type: !160)
!166 = distinct !DILexicalBlock(scope: !156, file: !3, line: 28, column: 3)
!167 = !DILocation(line: 0, scope: !156)
!168 = !DILocation(line: 0, scope: !166)
!169 = !DILocation(line: 28, column: 22, scope: !170, atomGroup: 19, atomRank: 1)
!170 = distinct !DILexicalBlock(scope: !166, file: !3, line: 28, column: 3)
!171 = !DILocation(line: 28, column: 3, scope: !166, atomGroup: 20, atomRank: 1)
!172 = !{!173, !173, i64 0}
!173 = !{!"p1 int", !55, i64 0}
!174 = !DILocation(line: 28, column: 3, scope: !166, atomGroup: 3, atomRank: 1)
!175 = !DILocation(line: 29, column: 15, scope: !176)
!176 = distinct !DILexicalBlock(scope: !170, file: !3, line: 28, column: 32)
!177 = !DILocation(line: 29, column: 15, scope: !176, atomGroup: 4, atomRank: 2)
!178 = !DILocation(line: 29, column: 5, scope: !176)
!179 = !DILocation(line: 29, column: 13, scope: !176, atomGroup: 4, atomRank: 1)
!180 = !DILocation(line: 30, column: 11, scope: !176)
!181 = !DILocation(line: 30, column: 11, scope: !176, atomGroup: 5, atomRank: 2)
!182 = !DILocation(line: 30, column: 11, scope: !176, atomGroup: 5, atomRank: 1)
!183 = !DILocation(line: 28, column: 28, scope: !170, atomGroup: 6, atomRank: 2)
!184 = !DILocation(line: 28, column: 22, scope: !170, atomGroup: 2, atomRank: 1)
!185 = distinct !{!185, !186, !187, !86, !87}
!186 = !DILocation(line: 28, column: 3, scope: !166)
!187 = !DILocation(line: 31, column: 3, scope: !166)
!188 = !DILocation(line: 32, column: 1, scope: !156, atomGroup: 8, atomRank: 1)
!189 = distinct !DISubprogram(name: "constants", scope: !3, file: !3, line: 34, type: !190, scopeLine: 34, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !198, keyInstructions: true)
!190 = !DISubroutineType(types: !191)
!191 = !{null, !192, !193, !196, !9, !9}
!192 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !32)
!193 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !194, size: 64)
!194 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !195)
!195 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!196 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !197, size: 64)
!197 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !36)
!198 = !{!199, !200, !201, !202, !203, !204}
!199 = !DILocalVariable(name: "y", arg: 1, scope: !189, file: !3, line: 34, type: !192)
!200 = !DILocalVariable(name: "u", arg: 2, scope: !189, file: !3, line: 34, type: !193)
!201 = !DILocalVariable(name: "s", arg: 3, scope: !189, file: !3, line: 34, type: !196)
!202 = !DILocalVariable(name: "a", arg: 4, scope: !189, file: !3, line: 34, type: !9)
!203 = !DILocalVariable(name: "b", arg: 5, scope: !189, file: !3, line: 34, type: !9)
!204 = !DILocalVariable(name: "i", scope: !205, file: !3, line: 35, type: !9)
!205 = distinct !DILexicalBlock(scope: !189, file: !3, line: 35, column: 3)
!206 = !DILocation(line: 0, scope: !189)
!207 = !DILocation(line: 0, scope: !205)
!208 = !DILocation(line: 35, column: 3, scope: !205, atomGroup: 22, atomRank: 1)
!209 = !DILocation(line: 36, column: 9, scope: !210)
!210 = distinct !DILexicalBlock(scope: !211, file: !3, line: 36, column: 9)
!211 = distinct !DILexicalBlock(scope: !212, file: !3, line: 35, column: 33)
!212 = distinct !DILexicalBlock(scope: !205, file: !3, line: 35, column: 3)
!213 = !DILocation(line: 36, column: 14, scope: !210, atomGroup: 4, atomRank: 2)
!214 = !DILocation(line: 36, column: 26, scope: !210, atomGroup: 4, atomRank: 1)
!215 = !DILocation(line: 36, column: 29, scope: !210)
!216 = !DILocation(line: 36, column: 34, scope: !210, atomGroup: 5, atomRank: 2)
!217 = !DILocation(line: 36, column: 26, scope: !210, atomGroup: 5, atomRank: 1)
!218 = !DILocation(line: 37, column: 12, scope: !210, atomGroup: 6, atomRank: 1)
!219 = !DILocation(line: 37, column: 7, scope: !210)
!220 = !DILocation(line: 38, column: 9, scope: !221)
!221 = distinct !DILexicalBlock(scope: !211, file: !3, line: 38, column: 9)
!222 = !DILocation(line: 38, column: 14, scope: !221, atomGroup: 7, atomRank: 2)
!223 = !DILocation(line: 38, column: 21, scope: !221, atomGroup: 7, atomRank: 1)
!224 = !DILocation(line: 38, column: 29, scope: !221, atomGroup: 8, atomRank: 2)
!225 = !DILocation(line: 38, column: 21, scope: !221, atomGroup: 8, atomRank: 1)
!226 = !DILocation(line: 39, column: 14, scope: !221)
!227 = !DILocation(line: 39, column: 19, scope: !221, atomGroup: 9, atomRank: 3)
!228 = !DILocation(line: 39, column: 14, scope: !221, atomGroup: 9, atomRank: 2)
!229 = !DILocation(line: 39, column: 12, scope: !221, atomGroup: 9, atomRank: 1)
!230 = !DILocation(line: 39, column: 7, scope: !221)
!231 = !DILocation(line: 35, column: 29, scope: !212, atomGroup: 10, atomRank: 2)
!232 = !DILocation(line: 35, column: 21, scope: !212, atomGroup: 2, atomRank: 1)
!233 = !DILocation(line: 35, column: 3, scope: !205, atomGroup: 3, atomRank: 1)
!234 = distinct !{!234, !235, !236, !86, !87}
!235 = !DILocation(line: 35, column: 3, scope: !205)
!236 = !DILocation(line: 40, column: 3, scope: !205)
!237 = !DILocation(line: 41, column: 1, scope: !189, atomGroup: 12, atomRank: 1)
!238 = distinct !DISubprogram(name: "macros", scope: !3, file: !3, line: 45, type: !239, scopeLine: 45, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !241, keyInstructions: true)
!239 = !DISubroutineType(types: !240)
!240 = !{null, !115, !123, !160}
!241 = !{!242, !243, !244, !245, !247, !250}
!242 = !DILocalVariable(name: "a", arg: 1, scope: !238, file: !3, line: 45, type: !115)
!243 = !DILocalVariable(name: "b", arg: 2, scope: !238, file: !3, line: 45, type: !123)
!244 = !DILocalVariable(name: "n", arg: 3, scope: !238, file: !3, line: 45, type: !160)
!245 = !DILocalVariable(name: "gr\C3\B6\C3\9Fe", scope: !246, file: !3, line: 46, type: !160)
!246 = distinct !DILexicalBlock(scope: !238, file: !3, line: 46, column: 2)
!247 = !DILocalVariable(name: "x", scope: !248, file: !3, line: 47, type: !9)
!248 = distinct !DILexicalBlock(scope: !249, file: !3, line: 46, column: 49)
!249 = distinct !DILexicalBlock(scope: !246, file: !3, line: 46, column: 2)
!250 = !DILocalVariable(name: "low", scope: !248, file: !3, line: 48, type: !36)
!251 = !DILocation(line: 0, scope: !238)
!252 = !DILocation(line: 0, scope: !246)
!253 = !DILocation(line: 46, column: 33, scope: !249, atomGroup: 23, atomRank: 1)
!254 = !DILocation(line: 46, column: 2, scope: !246, atomGroup: 24, atomRank: 1)
!255 = !DILocation(line: 46, column: 2, scope: !246, atomGroup: 3, atomRank: 1)
!256 = !DILocation(line: 47, column: 28, scope: !248)
!257 = !DILocation(line: 47, column: 21, scope: !248, atomGroup: 4, atomRank: 2)
!258 = !DILocation(line: 0, scope: !248)
!259 = !DILocation(line: 49, column: 25, scope: !248, atomGroup: 7, atomRank: 2)
!260 = !DILocation(line: 49, column: 16, scope: !248, atomGroup: 7, atomRank: 1)
!261 = !DILocation(line: 48, column: 14, scope: !248, atomGroup: 5, atomRank: 2)
!262 = !DILocation(line: 49, column: 32, scope: !248)
!263 = !DILocation(line: 49, column: 16, scope: !248)
!264 = !DILocation(line: 49, column: 38, scope: !248)
!265 = !DILocation(line: 49, column: 16, scope: !248, atomGroup: 6, atomRank: 2)
!266 = !DILocation(line: 49, column: 3, scope: !248)
!267 = !DILocation(line: 49, column: 14, scope: !248, atomGroup: 6, atomRank: 1)
!268 = !DILocation(line: 46, column: 45, scope: !249, atomGroup: 8, atomRank: 2)
!269 = !DILocation(line: 46, column: 33, scope: !249, atomGroup: 2, atomRank: 1)
!270 = distinct !{!270, !271, !272, !86, !87}
!271 = !DILocation(line: 46, column: 2, scope: !246)
!272 = !DILocation(line: 50, column: 2, scope: !246)
!273 = !DILocation(line: 51, column: 1, scope: !238, atomGroup: 10, atomRank: 1)
!274 = distinct !DISubprogram(name: "pointers", scope: !3, file: !3, line: 53, type: !275, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !281, keyInstructions: true)
!275 = !DISubroutineType(types: !276)
!276 = !{null, !277, !279, !279}
!277 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !278, size: 64)
!278 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!279 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !280, size: 64)
!280 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !278)
!281 = !{!282, !283, !284}
!282 = !DILocalVariable(name: "out", arg: 1, scope: !274, file: !3, line: 53, type: !277)
!283 = !DILocalVariable(name: "first", arg: 2, scope: !274, file: !3, line: 53, type: !279)
!284 = !DILocalVariable(name: "last", arg: 3, scope: !274, file: !3, line: 53, type: !279)
!285 = !DILocation(line: 0, scope: !274)
!286 = !DILocation(line: 54, column: 16, scope: !274, atomGroup: 25, atomRank: 1)
!287 = !DILocation(line: 54, column: 3, scope: !274, atomGroup: 26, atomRank: 1)
!288 = !DILocation(line: 55, column: 20, scope: !274, atomGroup: 4, atomRank: 2)
!289 = !DILocation(line: 55, column: 14, scope: !274)
!290 = !{!291, !291, i64 0}
!291 = !{!"short", !23, i64 0}
!292 = !DILocation(line: 55, column: 23, scope: !274, atomGroup: 3, atomRank: 3)
!293 = !DILocation(line: 55, column: 9, scope: !274, atomGroup: 5, atomRank: 2)
!294 = !DILocation(line: 55, column: 12, scope: !274, atomGroup: 3, atomRank: 1)
!295 = !DILocation(line: 54, column: 16, scope: !274, atomGroup: 1, atomRank: 1)
!296 = !DILocation(line: 54, column: 3, scope: !274, atomGroup: 2, atomRank: 1)
!297 = distinct !{!297, !298, !299, !86, !87}
!298 = !DILocation(line: 54, column: 3, scope: !274)
!299 = !DILocation(line: 55, column: 26, scope: !274)
!300 = !DILocation(line: 56, column: 1, scope: !274, atomGroup: 6, atomRank: 1)
