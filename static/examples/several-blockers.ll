; ModuleID = 'several-blockers.c'
source_filename = "several-blockers.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @scramble(ptr noundef readonly captures(none) %a, ptr noundef %port, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp8 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp8, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %i.010 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %state.09 = phi i32 [ 1, %for.body.lr.ph ], [ %xor, %for.body ]
  %shr = ashr i32 %state.09, 1, !dbg !17
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.010, !dbg !18
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %xor = xor i32 %0, %shr, !dbg !19
  store volatile i32 %xor, ptr %port, align 4, !dbg !20, !tbaa !8
  %1 = load i32, ptr %arrayidx, align 4, !dbg !21, !tbaa !8
  tail call void @report(i32 noundef %1) #2, !dbg !22
  %inc = add nuw nsw i64 %i.010, 1, !dbg !23
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !24
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !25, !llvm.loop !26

for.cond.for.end_crit_edge:                       ; preds = %for.body
  br label %for.end, !dbg !25

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  %state.0.lcssa = phi i32 [ %xor, %for.cond.for.end_crit_edge ], [ 1, %entry ], !dbg !31
  ret i32 %state.0.lcssa, !dbg !32
}

declare !dbg !33 void @report(i32 noundef) local_unnamed_addr #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "several-blockers.c", directory: ".", checksumkind: CSK_MD5, checksum: "81b5f71b16c65d1e242d20cfbba3875b")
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
!12 = distinct !DISubprogram(name: "scramble", scope: !1, file: !1, line: 3, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 5, column: 22, scope: !12, atomGroup: 10, atomRank: 1)
!16 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 11, atomRank: 1)
!17 = !DILocation(line: 6, column: 20, scope: !12)
!18 = !DILocation(line: 6, column: 28, scope: !12)
!19 = !DILocation(line: 6, column: 26, scope: !12, atomGroup: 5, atomRank: 2)
!20 = !DILocation(line: 7, column: 11, scope: !12, atomGroup: 6, atomRank: 1)
!21 = !DILocation(line: 8, column: 12, scope: !12)
!22 = !DILocation(line: 8, column: 5, scope: !12)
!23 = !DILocation(line: 5, column: 28, scope: !12, atomGroup: 7, atomRank: 2)
!24 = !DILocation(line: 5, column: 22, scope: !12, atomGroup: 3, atomRank: 1)
!25 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 4, atomRank: 1)
!26 = distinct !{!26, !27, !28, !29, !30}
!27 = !DILocation(line: 5, column: 3, scope: !12)
!28 = !DILocation(line: 9, column: 3, scope: !12)
!29 = !{!"llvm.loop.mustprogress"}
!30 = !{!"llvm.loop.unroll.disable"}
!31 = !DILocation(line: 0, scope: !12)
!32 = !DILocation(line: 10, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!33 = !DISubprogram(name: "report", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
