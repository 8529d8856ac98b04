; ModuleID = 'words.c'
source_filename = "words.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, i32 }

@grid = dso_local local_unnamed_addr global [16 x [64 x i32]] zeroinitializer, align 16
@total = dso_local local_unnamed_addr global i32 0, align 4

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @fields(ptr noundef readonly captures(none) %p, float noundef %dt) local_unnamed_addr #0 !dbg !12 {
entry:
  %n = getelementptr inbounds nuw i8, ptr %p, i64 24
  %0 = load i32, ptr %n, align 8, !dbg !15, !tbaa !16
  %cmp19 = icmp sgt i32 %0, 0, !dbg !21
  br i1 %cmp19, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !22

for.body.lr.ph:                                   ; preds = %entry
  %alive = getelementptr inbounds nuw i8, ptr %p, i64 16
  %vx = getelementptr inbounds nuw i8, ptr %p, i64 8
  br label %for.body, !dbg !22

for.cond.for.cond.cleanup_crit_edge:              ; preds = %if.end
  br label %for.cond.cleanup, !dbg !23

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %if.end ]
  %1 = load ptr, ptr %alive, align 8, !dbg !24, !tbaa !25
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i64 %indvars.iv, !dbg !26
  %2 = load i8, ptr %arrayidx, align 1, !dbg !26, !tbaa !27
  %cmp1 = icmp ugt i8 %2, -56, !dbg !28
  br i1 %cmp1, label %if.then, label %if.end, !dbg !29

if.then:                                          ; preds = %for.body
  %3 = load ptr, ptr %vx, align 8, !dbg !30, !tbaa !31
  %arrayidx4 = getelementptr inbounds nuw float, ptr %3, i64 %indvars.iv, !dbg !32
  %4 = load float, ptr %arrayidx4, align 4, !dbg !32, !tbaa !33
  %5 = load ptr, ptr %p, align 8, !dbg !35, !tbaa !36
  %arrayidx6 = getelementptr inbounds nuw float, ptr %5, i64 %indvars.iv, !dbg !37
  %6 = load float, ptr %arrayidx6, align 4, !dbg !38, !tbaa !33
  %7 = tail call float @llvm.fmuladd.f32(float %4, float %dt, float %6), !dbg !39
  store float %7, ptr %arrayidx6, align 4, !dbg !40, !tbaa !33
  store i8 -1, ptr %arrayidx, align 1, !dbg !41, !tbaa !27
  br label %if.end, !dbg !42

if.end:                                           ; preds = %if.then, %for.body
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !43
  %8 = load i32, ptr %n, align 8, !dbg !15, !tbaa !16
  %9 = sext i32 %8 to i64, !dbg !44
  %cmp = icmp slt i64 %indvars.iv.next, %9, !dbg !44
  br i1 %cmp, label %for.body, label %for.cond.for.cond.cleanup_crit_edge, !dbg !23, !llvm.loop !45

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !49
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @hoisted(ptr noundef readonly captures(none) %p) local_unnamed_addr #0 !dbg !50 {
entry:
  %vx = getelementptr inbounds nuw i8, ptr %p, i64 8
  %0 = load ptr, ptr %vx, align 8, !tbaa !31
  %ages = getelementptr inbounds nuw i8, ptr %p, i64 28
  %1 = load ptr, ptr %p, align 8, !tbaa !36
  br label %for.body, !dbg !51

for.cond.cleanup:                                 ; preds = %for.body
  br label %for.end

for.body:                                         ; preds = %entry, %for.body
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw float, ptr %0, i64 %indvars.iv, !dbg !52
  %2 = load float, ptr %arrayidx, align 4, !dbg !52, !tbaa !33
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %ages, i64 %indvars.iv, !dbg !53
  %3 = load i32, ptr %arrayidx2, align 4, !dbg !53, !tbaa !8
  %conv = sitofp i32 %3 to float, !dbg !53
  %sub = fsub float %2, %conv, !dbg !54
  %arrayidx4 = getelementptr inbounds nuw float, ptr %1, i64 %indvars.iv, !dbg !55
  store float %sub, ptr %arrayidx4, align 4, !dbg !56, !tbaa !33
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !57
  %exitcond.not = icmp eq i64 %indvars.iv.next, 8, !dbg !58
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !59, !llvm.loop !60

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !63
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @records(ptr noalias noundef writeonly captures(none) %a, ptr noundef readonly captures(none) %p, ptr noundef readonly captures(none) %index, i32 noundef %n) local_unnamed_addr #2 !dbg !64 {
entry:
  %cmp16 = icmp sgt i32 %n, 0, !dbg !65
  br i1 %cmp16, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !66

for.body.lr.ph:                                   ; preds = %entry
  %0 = zext nneg i32 %n to i64, !dbg !66
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !67
  %1 = getelementptr i32, ptr %index, i64 %0
  br label %for.body, !dbg !66

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !68

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %for.body ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !69
  %arrayidx = getelementptr inbounds nuw %struct.point, ptr %p, i64 %indvars.iv.next, !dbg !70
  %y = getelementptr inbounds nuw i8, ptr %arrayidx, i64 4, !dbg !71
  %2 = load i32, ptr %y, align 4, !dbg !71, !tbaa !72
  %3 = xor i64 %indvars.iv, -1, !dbg !74
  %arrayidx3 = getelementptr i32, ptr %1, i64 %3, !dbg !75
  %4 = load i32, ptr %arrayidx3, align 4, !dbg !75, !tbaa !8
  %idxprom4 = sext i32 %4 to i64, !dbg !76
  %arrayidx5 = getelementptr inbounds %struct.point, ptr %p, i64 %idxprom4, !dbg !76
  %5 = load i32, ptr %arrayidx5, align 4, !dbg !77, !tbaa !78
  %sub6 = sub nsw i32 %2, %5, !dbg !79
  %.idx = shl nuw nsw i64 %indvars.iv, 3, !dbg !80
  %6 = getelementptr inbounds nuw i8, ptr %a, i64 %.idx, !dbg !80
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %6, i64 4, !dbg !80
  store i32 %sub6, ptr %arrayidx9, align 4, !dbg !81, !tbaa !8
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !67
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !68, !llvm.loop !82

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !84
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @rows(ptr noundef readonly captures(none) %m, i32 noundef %r, i64 noundef %n) local_unnamed_addr #0 !dbg !85 {
entry:
  %cmp11 = icmp sgt i64 %n, 1, !dbg !86
  br i1 %cmp11, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !87

for.body.lr.ph:                                   ; preds = %entry
  %idxprom = sext i32 %r to i64
  %arrayidx = getelementptr inbounds [64 x i32], ptr @grid, i64 %idxprom
  %arrayidx3 = getelementptr inbounds ptr, ptr %m, i64 %idxprom
  %0 = load ptr, ptr %arrayidx3, align 8, !tbaa !88
  br label %for.body, !dbg !87

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !90

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %j.012 = phi i64 [ 1, %for.body.lr.ph ], [ %inc, %for.body ]
  %1 = getelementptr i32, ptr %arrayidx, i64 %j.012, !dbg !91
  %arrayidx1 = getelementptr i8, ptr %1, i64 -4, !dbg !91
  %2 = load i32, ptr %arrayidx1, align 4, !dbg !92, !tbaa !8
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %0, i64 %j.012, !dbg !93
  store i32 %2, ptr %arrayidx4, align 4, !dbg !94, !tbaa !8
  %3 = load i32, ptr @total, align 4, !dbg !95, !tbaa !8
  %4 = trunc i64 %j.012 to i32, !dbg !96
  %conv5 = add i32 %3, %4, !dbg !96
  store i32 %conv5, ptr @total, align 4, !dbg !97, !tbaa !8
  %inc = add nuw nsw i64 %j.012, 1, !dbg !98
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !99
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !90, !llvm.loop !100

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !103
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @constants(ptr noalias noundef captures(none) %y, ptr noundef readonly captures(none) %u, ptr noundef readonly captures(none) %s, i32 noundef %a, i32 noundef %b) local_unnamed_addr #2 !dbg !104 {
entry:
  %conv = sitofp i32 %a to float
  %conv5 = sitofp i32 %b to float
  %div = fdiv float %conv, %conv5
  %sub = fadd float %div, 0xBFB99999A0000000
  br label %for.body, !dbg !105

for.cond.cleanup:                                 ; preds = %if.end26
  br label %for.end

for.body:                                         ; preds = %entry, %if.end26
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %if.end26 ]
  %arrayidx = getelementptr inbounds nuw float, ptr %y, i64 %indvars.iv, !dbg !106
  %0 = load float, ptr %arrayidx, align 4, !dbg !106, !tbaa !33
  %cmp1 = fcmp olt float %0, 0x4023FFFFE0000000, !dbg !107
  br i1 %cmp1, label %land.lhs.true, label %if.end, !dbg !108

land.lhs.true:                                    ; preds = %for.body
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %u, i64 %indvars.iv, !dbg !109
  %1 = load i32, ptr %arrayidx3, align 4, !dbg !109, !tbaa !8
  %cmp4 = icmp ugt i32 %1, -17, !dbg !110
  br i1 %cmp4, label %if.then, label %if.end, !dbg !111

if.then:                                          ; preds = %land.lhs.true
  store float %sub, ptr %arrayidx, align 4, !dbg !112, !tbaa !33
  br label %if.end, !dbg !113

if.end:                                           ; preds = %if.then, %land.lhs.true, %for.body
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %s, i64 %indvars.iv, !dbg !114
  %2 = load i8, ptr %arrayidx9, align 1, !dbg !114, !tbaa !27
  %cmp11 = icmp ugt i8 %2, 96, !dbg !115
  br i1 %cmp11, label %land.lhs.true13, label %if.end26, !dbg !116

land.lhs.true13:                                  ; preds = %if.end
  %cmp17 = icmp ult i8 %2, 123, !dbg !117
  br i1 %cmp17, label %if.then19, label %if.end26, !dbg !118

if.then19:                                        ; preds = %land.lhs.true13
  %arrayidx21 = getelementptr inbounds nuw i32, ptr %u, i64 %indvars.iv, !dbg !119
  %3 = load i32, ptr %arrayidx21, align 4, !dbg !119, !tbaa !8
  %div2239 = lshr i32 %3, 3, !dbg !120
  %conv23 = uitofp nneg i32 %div2239 to float, !dbg !121
  store float %conv23, ptr %arrayidx, align 4, !dbg !122, !tbaa !33
  br label %if.end26, !dbg !123

if.end26:                                         ; preds = %if.then19, %land.lhs.true13, %if.end
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !124
  %exitcond.not = icmp eq i64 %indvars.iv.next, 100, !dbg !125
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !126, !llvm.loop !127

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !130
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @macros(ptr noalias noundef writeonly captures(none) %a, ptr noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #2 !dbg !131 {
entry:
  %cmp13 = icmp sgt i64 %n, 0, !dbg !132
  br i1 %cmp13, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !133

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !133

for.cond.for.cond.cleanup_crit_edge:              ; preds = %cond.end
  br label %for.cond.cleanup, !dbg !134

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %cond.end
  %"gr\C3\B6\C3\9Fe.014" = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %cond.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %"gr\C3\B6\C3\9Fe.014", !dbg !135
  %0 = load i32, ptr %arrayidx, align 4, !dbg !135, !tbaa !8
  %mul = mul nsw i32 %0, %0, !dbg !136
  %cmp2 = icmp samesign ugt i32 %mul, 2, !dbg !137
  br i1 %cmp2, label %cond.true, label %cond.false, !dbg !138

cond.true:                                        ; preds = %for.body
  %conv = add nuw i32 %mul, 1, !dbg !139
  %conv4 = and i32 %conv, 255, !dbg !140
  br label %cond.end, !dbg !141

cond.false:                                       ; preds = %for.body
  %sub = sub nsw i32 0, %mul, !dbg !142
  br label %cond.end, !dbg !141

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %conv4, %cond.true ], [ %sub, %cond.false ], !dbg !143
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %a, i64 %"gr\C3\B6\C3\9Fe.014", !dbg !144
  store i32 %cond, ptr %arrayidx5, align 4, !dbg !145, !tbaa !8
  %inc = add nuw nsw i64 %"gr\C3\B6\C3\9Fe.014", 1, !dbg !146
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !147
  br i1 %exitcond.not, label %for.cond.for.cond.cleanup_crit_edge, label %for.body, !dbg !134, !llvm.loop !148

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !151
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @pointers(ptr noundef writeonly captures(none) %out, ptr noundef readonly captures(address) %first, ptr noundef readnone captures(address) %last) local_unnamed_addr #2 !dbg !152 {
entry:
  %cmp.not4 = icmp eq ptr %first, %last, !dbg !153
  br i1 %cmp.not4, label %while.end, label %while.body.lr.ph, !dbg !154

while.body.lr.ph:                                 ; preds = %entry
  br label %while.body, !dbg !154

while.body:                                       ; preds = %while.body.lr.ph, %while.body
  %out.addr.06 = phi ptr [ %out, %while.body.lr.ph ], [ %incdec.ptr2, %while.body ]
  %first.addr.05 = phi ptr [ %first, %while.body.lr.ph ], [ %incdec.ptr, %while.body ]
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %first.addr.05, i64 2, !dbg !155
  %0 = load i16, ptr %first.addr.05, align 2, !dbg !156, !tbaa !157
  %1 = ashr i16 %0, 1, !dbg !159
  %incdec.ptr2 = getelementptr inbounds nuw i8, ptr %out.addr.06, i64 2, !dbg !160
  store i16 %1, ptr %out.addr.06, align 2, !dbg !161, !tbaa !157
  %cmp.not = icmp eq ptr %incdec.ptr, %last, !dbg !162
  br i1 %cmp.not, label %while.cond.while.end_crit_edge, label %while.body, !dbg !163, !llvm.loop !164

while.cond.while.end_crit_edge:                   ; preds = %while.body
  br label %while.end, !dbg !163

while.end:                                        ; preds = %while.cond.while.end_crit_edge, %entry
  ret void, !dbg !167
}

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "words.c", directory: ".", checksumkind: CSK_MD5, checksum: "eae04f44a31da8f46670b7085e61daad")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "fields", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 10, column: 26, scope: !12)
!16 = !{!17, !9, i64 24}
!17 = !{!"particles", !18, i64 0, !18, i64 8, !20, i64 16, !9, i64 24, !10, i64 28}
!18 = !{!"p1 float", !19, i64 0}
!19 = !{!"any pointer", !10, i64 0}
!20 = !{!"p1 omnipotent char", !19, i64 0}
!21 = !DILocation(line: 10, column: 21, scope: !12, atomGroup: 13, atomRank: 1)
!22 = !DILocation(line: 10, column: 3, scope: !12, atomGroup: 14, atomRank: 1)
!23 = !DILocation(line: 10, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!24 = !DILocation(line: 11, column: 12, scope: !12)
!25 = !{!17, !20, i64 16}
!26 = !DILocation(line: 11, column: 9, scope: !12)
!27 = !{!10, !10, i64 0}
!28 = !DILocation(line: 11, column: 21, scope: !12, atomGroup: 4, atomRank: 2)
!29 = !DILocation(line: 11, column: 21, scope: !12, atomGroup: 4, atomRank: 1)
!30 = !DILocation(line: 12, column: 21, scope: !12)
!31 = !{!17, !18, i64 8}
!32 = !DILocation(line: 12, column: 18, scope: !12)
!33 = !{!34, !34, i64 0}
!34 = !{!"float", !10, i64 0}
!35 = !DILocation(line: 12, column: 10, scope: !12)
!36 = !{!17, !18, i64 0}
!37 = !DILocation(line: 12, column: 7, scope: !12)
!38 = !DILocation(line: 12, column: 15, scope: !12)
!39 = !DILocation(line: 12, column: 15, scope: !12, atomGroup: 5, atomRank: 2)
!40 = !DILocation(line: 12, column: 15, scope: !12, atomGroup: 5, atomRank: 1)
!41 = !DILocation(line: 13, column: 19, scope: !12, atomGroup: 6, atomRank: 1)
!42 = !DILocation(line: 14, column: 5, scope: !12)
!43 = !DILocation(line: 10, column: 30, scope: !12, atomGroup: 7, atomRank: 2)
!44 = !DILocation(line: 10, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!45 = distinct !{!45, !46, !42, !47, !48}
!46 = !DILocation(line: 10, column: 3, scope: !12)
!47 = !{!"llvm.loop.mustprogress"}
!48 = !{!"llvm.loop.unroll.disable"}
!49 = !DILocation(line: 15, column: 1, scope: !12, atomGroup: 9, atomRank: 1)
!50 = distinct !DISubprogram(name: "hoisted", scope: !1, file: !1, line: 17, type: !13, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!51 = !DILocation(line: 18, column: 3, scope: !50, atomGroup: 16, atomRank: 1)
!52 = !DILocation(line: 19, column: 15, scope: !50)
!53 = !DILocation(line: 19, column: 26, scope: !50)
!54 = !DILocation(line: 19, column: 24, scope: !50, atomGroup: 4, atomRank: 2)
!55 = !DILocation(line: 19, column: 5, scope: !50)
!56 = !DILocation(line: 19, column: 13, scope: !50, atomGroup: 4, atomRank: 1)
!57 = !DILocation(line: 18, column: 27, scope: !50, atomGroup: 5, atomRank: 2)
!58 = !DILocation(line: 18, column: 21, scope: !50, atomGroup: 2, atomRank: 1)
!59 = !DILocation(line: 18, column: 3, scope: !50, atomGroup: 3, atomRank: 1)
!60 = distinct !{!60, !61, !62, !47, !48}
!61 = !DILocation(line: 18, column: 3, scope: !50)
!62 = !DILocation(line: 19, column: 35, scope: !50)
!63 = !DILocation(line: 20, column: 1, scope: !50, atomGroup: 7, atomRank: 1)
!64 = distinct !DISubprogram(name: "records", scope: !1, file: !1, line: 22, type: !13, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!65 = !DILocation(line: 23, column: 21, scope: !64, atomGroup: 17, atomRank: 1)
!66 = !DILocation(line: 23, column: 3, scope: !64, atomGroup: 18, atomRank: 1)
!67 = !DILocation(line: 23, column: 21, scope: !64, atomGroup: 2, atomRank: 1)
!68 = !DILocation(line: 23, column: 3, scope: !64, atomGroup: 3, atomRank: 1)
!69 = !DILocation(line: 24, column: 24, scope: !64)
!70 = !DILocation(line: 24, column: 20, scope: !64)
!71 = !DILocation(line: 24, column: 29, scope: !64)
!72 = !{!73, !9, i64 4}
!73 = !{!"point", !9, i64 0, !9, i64 4}
!74 = !DILocation(line: 24, column: 47, scope: !64)
!75 = !DILocation(line: 24, column: 35, scope: !64)
!76 = !DILocation(line: 24, column: 33, scope: !64)
!77 = !DILocation(line: 24, column: 53, scope: !64)
!78 = !{!73, !9, i64 0}
!79 = !DILocation(line: 24, column: 31, scope: !64, atomGroup: 4, atomRank: 2)
!80 = !DILocation(line: 24, column: 5, scope: !64)
!81 = !DILocation(line: 24, column: 18, scope: !64, atomGroup: 4, atomRank: 1)
!82 = distinct !{!82, !83, !77, !47, !48}
!83 = !DILocation(line: 23, column: 3, scope: !64)
!84 = !DILocation(line: 25, column: 1, scope: !64, atomGroup: 7, atomRank: 1)
!85 = distinct !DISubprogram(name: "rows", scope: !1, file: !1, line: 27, type: !13, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!86 = !DILocation(line: 28, column: 22, scope: !85, atomGroup: 19, atomRank: 1)
!87 = !DILocation(line: 28, column: 3, scope: !85, atomGroup: 20, atomRank: 1)
!88 = !{!89, !89, i64 0}
!89 = !{!"p1 int", !19, i64 0}
!90 = !DILocation(line: 28, column: 3, scope: !85, atomGroup: 3, atomRank: 1)
!91 = !DILocation(line: 29, column: 15, scope: !85)
!92 = !DILocation(line: 29, column: 15, scope: !85, atomGroup: 4, atomRank: 2)
!93 = !DILocation(line: 29, column: 5, scope: !85)
!94 = !DILocation(line: 29, column: 13, scope: !85, atomGroup: 4, atomRank: 1)
!95 = !DILocation(line: 30, column: 11, scope: !85)
!96 = !DILocation(line: 30, column: 11, scope: !85, atomGroup: 5, atomRank: 2)
!97 = !DILocation(line: 30, column: 11, scope: !85, atomGroup: 5, atomRank: 1)
!98 = !DILocation(line: 28, column: 28, scope: !85, atomGroup: 6, atomRank: 2)
!99 = !DILocation(line: 28, column: 22, scope: !85, atomGroup: 2, atomRank: 1)
!100 = distinct !{!100, !101, !102, !47, !48}
!101 = !DILocation(line: 28, column: 3, scope: !85)
!102 = !DILocation(line: 31, column: 3, scope: !85)
!103 = !DILocation(line: 32, column: 1, scope: !85, atomGroup: 8, atomRank: 1)
!104 = distinct !DISubprogram(name: "constants", scope: !1, file: !1, line: 34, type: !13, scopeLine: 34, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!105 = !DILocation(line: 35, column: 3, scope: !104, atomGroup: 22, atomRank: 1)
!106 = !DILocation(line: 36, column: 9, scope: !104)
!107 = !DILocation(line: 36, column: 14, scope: !104, atomGroup: 4, atomRank: 2)
!108 = !DILocation(line: 36, column: 26, scope: !104, atomGroup: 4, atomRank: 1)
!109 = !DILocation(line: 36, column: 29, scope: !104)
!110 = !DILocation(line: 36, column: 34, scope: !104, atomGroup: 5, atomRank: 2)
!111 = !DILocation(line: 36, column: 26, scope: !104, atomGroup: 5, atomRank: 1)
!112 = !DILocation(line: 37, column: 12, scope: !104, atomGroup: 6, atomRank: 1)
!113 = !DILocation(line: 37, column: 7, scope: !104)
!114 = !DILocation(line: 38, column: 9, scope: !104)
!115 = !DILocation(line: 38, column: 14, scope: !104, atomGroup: 7, atomRank: 2)
!116 = !DILocation(line: 38, column: 21, scope: !104, atomGroup: 7, atomRank: 1)
!117 = !DILocation(line: 38, column: 29, scope: !104, atomGroup: 8, atomRank: 2)
!118 = !DILocation(line: 38, column: 21, scope: !104, atomGroup: 8, atomRank: 1)
!119 = !DILocation(line: 39, column: 14, scope: !104)
!120 = !DILocation(line: 39, column: 19, scope: !104, atomGroup: 9, atomRank: 3)
!121 = !DILocation(line: 39, column: 14, scope: !104, atomGroup: 9, atomRank: 2)
!122 = !DILocation(line: 39, column: 12, scope: !104, atomGroup: 9, atomRank: 1)
!123 = !DILocation(line: 39, column: 7, scope: !104)
!124 = !DILocation(line: 35, column: 29, scope: !104, atomGroup: 10, atomRank: 2)
!125 = !DILocation(line: 35, column: 21, scope: !104, atomGroup: 2, atomRank: 1)
!126 = !DILocation(line: 35, column: 3, scope: !104, atomGroup: 3, atomRank: 1)
!127 = distinct !{!127, !128, !129, !47, !48}
!128 = !DILocation(line: 35, column: 3, scope: !104)
!129 = !DILocation(line: 40, column: 3, scope: !104)
!130 = !DILocation(line: 41, column: 1, scope: !104, atomGroup: 12, atomRank: 1)
!131 = distinct !DISubprogram(name: "macros", scope: !1, file: !1, line: 45, type: !13, scopeLine: 45, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!132 = !DILocation(line: 46, column: 33, scope: !131, atomGroup: 23, atomRank: 1)
!133 = !DILocation(line: 46, column: 2, scope: !131, atomGroup: 24, atomRank: 1)
!134 = !DILocation(line: 46, column: 2, scope: !131, atomGroup: 3, atomRank: 1)
!135 = !DILocation(line: 47, column: 28, scope: !131)
!136 = !DILocation(line: 47, column: 21, scope: !131, atomGroup: 4, atomRank: 2)
!137 = !DILocation(line: 49, column: 25, scope: !131, atomGroup: 7, atomRank: 2)
!138 = !DILocation(line: 49, column: 16, scope: !131, atomGroup: 7, atomRank: 1)
!139 = !DILocation(line: 48, column: 14, scope: !131, atomGroup: 5, atomRank: 2)
!140 = !DILocation(line: 49, column: 32, scope: !131)
!141 = !DILocation(line: 49, column: 16, scope: !131)
!142 = !DILocation(line: 49, column: 38, scope: !131)
!143 = !DILocation(line: 49, column: 16, scope: !131, atomGroup: 6, atomRank: 2)
!144 = !DILocation(line: 49, column: 3, scope: !131)
!145 = !DILocation(line: 49, column: 14, scope: !131, atomGroup: 6, atomRank: 1)
!146 = !DILocation(line: 46, column: 45, scope: !131, atomGroup: 8, atomRank: 2)
!147 = !DILocation(line: 46, column: 33, scope: !131, atomGroup: 2, atomRank: 1)
!148 = distinct !{!148, !149, !150, !47, !48}
!149 = !DILocation(line: 46, column: 2, scope: !131)
!150 = !DILocation(line: 50, column: 2, scope: !131)
!151 = !DILocation(line: 51, column: 1, scope: !131, atomGroup: 10, atomRank: 1)
!152 = distinct !DISubprogram(name: "pointers", scope: !1, file: !1, line: 53, type: !13, scopeLine: 53, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!153 = !DILocation(line: 54, column: 16, scope: !152, atomGroup: 25, atomRank: 1)
!154 = !DILocation(line: 54, column: 3, scope: !152, atomGroup: 26, atomRank: 1)
!155 = !DILocation(line: 55, column: 20, scope: !152, atomGroup: 4, atomRank: 2)
!156 = !DILocation(line: 55, column: 14, scope: !152)
!157 = !{!158, !158, i64 0}
!158 = !{!"short", !10, i64 0}
!159 = !DILocation(line: 55, column: 23, scope: !152, atomGroup: 3, atomRank: 3)
!160 = !DILocation(line: 55, column: 9, scope: !152, atomGroup: 5, atomRank: 2)
!161 = !DILocation(line: 55, column: 12, scope: !152, atomGroup: 3, atomRank: 1)
!162 = !DILocation(line: 54, column: 16, scope: !152, atomGroup: 1, atomRank: 1)
!163 = !DILocation(line: 54, column: 3, scope: !152, atomGroup: 2, atomRank: 1)
!164 = distinct !{!164, !165, !166, !47, !48}
!165 = !DILocation(line: 54, column: 3, scope: !152)
!166 = !DILocation(line: 55, column: 26, scope: !152)
!167 = !DILocation(line: 56, column: 1, scope: !152, atomGroup: 6, atomRank: 1)
