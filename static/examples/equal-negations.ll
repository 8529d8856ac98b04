; ModuleID = 'equal-negations.c'
source_filename = "equal-negations.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @equal_negations(ptr noalias noundef writeonly captures(none) %x, ptr noalias noundef readonly captures(none) %u, ptr noalias noundef readonly captures(none) %v, ptr noalias noundef readonly captures(none) %c, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp18 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp18, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end8
  %i.019 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end8 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %u, i64 %i.019, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %v, i64 %i.019, !dbg !19
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !20, !tbaa !8
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %c, i64 %i.019, !dbg !21
  %2 = load i32, ptr %arrayidx2, align 4, !dbg !21, !tbaa !8
  %and = and i32 %2, 1, !dbg !22
  %tobool.not = icmp eq i32 %and, 0, !dbg !23
  br i1 %tobool.not, label %if.end, label %if.then, !dbg !24

if.then:                                          ; preds = %for.body
  %sub = sub nsw i32 0, %0, !dbg !25
  %sub3 = sub nsw i32 0, %1, !dbg !26
  br label %if.end, !dbg !27

if.end:                                           ; preds = %if.then, %for.body
  %a.0 = phi i32 [ %sub, %if.then ], [ %0, %for.body ], !dbg !28
  %b.0 = phi i32 [ %sub3, %if.then ], [ %1, %for.body ], !dbg !28
  %cmp5 = icmp sgt i32 %2, 0, !dbg !29
  br i1 %cmp5, label %if.then6, label %if.end8, !dbg !30

if.then6:                                         ; preds = %if.end
  %add = add nsw i32 %b.0, %a.0, !dbg !31
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %x, i64 %i.019, !dbg !32
  store i32 %add, ptr %arrayidx7, align 4, !dbg !33, !tbaa !8
  br label %if.end8, !dbg !32

if.end8:                                          ; preds = %if.then6, %if.end
  %inc = add nuw nsw i64 %i.019, 1, !dbg !34
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !35
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !36, !llvm.loop !37

for.cond.for.end_crit_edge:                       ; preds = %if.end8
  br label %for.end, !dbg !36

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !42
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "equal-negations.c", directory: ".", checksumkind: CSK_MD5, checksum: "43b71704c5f3dd38893824f23b9fd65a")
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
!12 = distinct !DISubprogram(name: "equal_negations", scope: !1, file: !1, line: 1, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 14, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 15, atomRank: 1)
!17 = !DILocation(line: 4, column: 13, scope: !12)
!18 = !DILocation(line: 4, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 4, column: 23, scope: !12)
!20 = !DILocation(line: 4, column: 23, scope: !12, atomGroup: 5, atomRank: 2)
!21 = !DILocation(line: 5, column: 9, scope: !12)
!22 = !DILocation(line: 5, column: 14, scope: !12)
!23 = !DILocation(line: 5, column: 14, scope: !12, atomGroup: 6, atomRank: 2)
!24 = !DILocation(line: 5, column: 14, scope: !12, atomGroup: 6, atomRank: 1)
!25 = !DILocation(line: 6, column: 11, scope: !12, atomGroup: 7, atomRank: 2)
!26 = !DILocation(line: 7, column: 11, scope: !12, atomGroup: 8, atomRank: 2)
!27 = !DILocation(line: 8, column: 5, scope: !12)
!28 = !DILocation(line: 0, scope: !12)
!29 = !DILocation(line: 9, column: 14, scope: !12, atomGroup: 9, atomRank: 2)
!30 = !DILocation(line: 9, column: 14, scope: !12, atomGroup: 9, atomRank: 1)
!31 = !DILocation(line: 10, column: 16, scope: !12, atomGroup: 10, atomRank: 2)
!32 = !DILocation(line: 10, column: 7, scope: !12)
!33 = !DILocation(line: 10, column: 12, scope: !12, atomGroup: 10, atomRank: 1)
!34 = !DILocation(line: 3, column: 28, scope: !12, atomGroup: 11, atomRank: 2)
!35 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!36 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!37 = distinct !{!37, !38, !39, !40, !41}
!38 = !DILocation(line: 3, column: 3, scope: !12)
!39 = !DILocation(line: 11, column: 3, scope: !12)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !{!"llvm.loop.unroll.disable"}
!42 = !DILocation(line: 12, column: 1, scope: !12, atomGroup: 13, atomRank: 1)
