; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @apply(ptr noalias noundef captures(none) %a, ptr noalias noundef readonly captures(none) %op, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp12 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp12, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %sw.epilog
  %i.013 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %sw.epilog ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %op, i64 %i.013, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  switch i32 %0, label %sw.default [
    i32 0, label %sw.bb
    i32 1, label %sw.bb2
    i32 2, label %sw.bb2
  ], !dbg !19

sw.bb:                                            ; preds = %for.body
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %a, i64 %i.013, !dbg !20
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !21, !tbaa !8
  %add = add nsw i32 %1, 1, !dbg !22
  store i32 %add, ptr %arrayidx1, align 4, !dbg !23, !tbaa !8
  br label %sw.epilog, !dbg !24

sw.bb2:                                           ; preds = %for.body, %for.body
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %a, i64 %i.013, !dbg !25
  %2 = load i32, ptr %arrayidx3, align 4, !dbg !26, !tbaa !8
  %mul = mul nsw i32 %2, 3, !dbg !27
  store i32 %mul, ptr %arrayidx3, align 4, !dbg !28, !tbaa !8
  br label %sw.epilog, !dbg !29

sw.default:                                       ; preds = %for.body
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %a, i64 %i.013, !dbg !30
  store i32 0, ptr %arrayidx4, align 4, !dbg !31, !tbaa !8
  br label %sw.epilog, !dbg !32

sw.epilog:                                        ; preds = %sw.default, %sw.bb2, %sw.bb
  %inc = add nuw nsw i64 %i.013, 1, !dbg !33
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !34
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !35, !llvm.loop !36

for.cond.for.end_crit_edge:                       ; preds = %sw.epilog
  br label %for.end, !dbg !35

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !40
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "6d412b27d603444a9b251cf8d45303f0")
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
!12 = distinct !DISubprogram(name: "apply", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 13, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 14, atomRank: 1)
!17 = !DILocation(line: 5, column: 13, scope: !12)
!18 = !DILocation(line: 5, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 5, column: 5, scope: !12, atomGroup: 4, atomRank: 1)
!20 = !DILocation(line: 7, column: 7, scope: !12)
!21 = !DILocation(line: 7, column: 12, scope: !12)
!22 = !DILocation(line: 7, column: 12, scope: !12, atomGroup: 5, atomRank: 2)
!23 = !DILocation(line: 7, column: 12, scope: !12, atomGroup: 5, atomRank: 1)
!24 = !DILocation(line: 8, column: 7, scope: !12, atomGroup: 6, atomRank: 1)
!25 = !DILocation(line: 11, column: 7, scope: !12)
!26 = !DILocation(line: 11, column: 12, scope: !12)
!27 = !DILocation(line: 11, column: 12, scope: !12, atomGroup: 7, atomRank: 2)
!28 = !DILocation(line: 11, column: 12, scope: !12, atomGroup: 7, atomRank: 1)
!29 = !DILocation(line: 12, column: 7, scope: !12, atomGroup: 8, atomRank: 1)
!30 = !DILocation(line: 14, column: 7, scope: !12)
!31 = !DILocation(line: 14, column: 12, scope: !12, atomGroup: 9, atomRank: 1)
!32 = !DILocation(line: 15, column: 5, scope: !12)
!33 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 10, atomRank: 2)
!34 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!36 = distinct !{!36, !37, !32, !38, !39}
!37 = !DILocation(line: 4, column: 3, scope: !12)
!38 = !{!"llvm.loop.mustprogress"}
!39 = !{!"llvm.loop.unroll.disable"}
!40 = !DILocation(line: 16, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
