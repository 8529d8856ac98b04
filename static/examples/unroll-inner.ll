; ModuleID = 'unroll-inner.c'
source_filename = "unroll-inner.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @smooth(ptr noalias noundef writeonly captures(none) %out, ptr noalias noundef readonly captures(none) %x, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp17 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp17, label %for.body.lr.ph, label %for.end8, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.end
  %i.018 = phi i64 [ 0, %for.body.lr.ph ], [ %inc7, %for.end ]
  %0 = getelementptr inbounds nuw i32, ptr %x, i64 %i.018
  br label %for.body3, !dbg !17

for.body3:                                        ; preds = %for.body, %for.body3
  %tap.016 = phi i64 [ 0, %for.body ], [ %inc, %for.body3 ]
  %sum.015 = phi i32 [ 0, %for.body ], [ %add4, %for.body3 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %0, i64 %tap.016, !dbg !18
  %1 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %add4 = add nsw i32 %1, %sum.015, !dbg !19
  %inc = add nuw nsw i64 %tap.016, 1, !dbg !20
  %exitcond.not = icmp eq i64 %inc, 3, !dbg !21
  br i1 %exitcond.not, label %for.end, label %for.body3, !dbg !22, !llvm.loop !23

for.end:                                          ; preds = %for.body3
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %out, i64 %i.018, !dbg !28
  store i32 %add4, ptr %arrayidx5, align 4, !dbg !29, !tbaa !8
  %inc7 = add nuw nsw i64 %i.018, 1, !dbg !30
  %exitcond19.not = icmp eq i64 %inc7, %n, !dbg !31
  br i1 %exitcond19.not, label %for.cond.for.end8_crit_edge, label %for.body, !dbg !32, !llvm.loop !33

for.cond.for.end8_crit_edge:                      ; preds = %for.end
  br label %for.end8, !dbg !32

for.end8:                                         ; preds = %for.cond.for.end8_crit_edge, %entry
  ret void, !dbg !36
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "unroll-inner.c", directory: ".", checksumkind: CSK_MD5, checksum: "71e596e85eced3dcffd9b122776bae68")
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
!12 = distinct !DISubprogram(name: "smooth", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 17, atomRank: 1)
!16 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!17 = !DILocation(line: 4, column: 5, scope: !12, atomGroup: 16, atomRank: 1)
!18 = !DILocation(line: 5, column: 14, scope: !12)
!19 = !DILocation(line: 5, column: 11, scope: !12, atomGroup: 8, atomRank: 2)
!20 = !DILocation(line: 4, column: 36, scope: !12, atomGroup: 9, atomRank: 2)
!21 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 6, atomRank: 1)
!22 = !DILocation(line: 4, column: 5, scope: !12, atomGroup: 7, atomRank: 1)
!23 = distinct !{!23, !24, !25, !26, !27}
!24 = !DILocation(line: 4, column: 5, scope: !12)
!25 = !DILocation(line: 5, column: 23, scope: !12)
!26 = !{!"llvm.loop.mustprogress"}
!27 = !{!"llvm.loop.unroll.disable"}
!28 = !DILocation(line: 6, column: 5, scope: !12)
!29 = !DILocation(line: 6, column: 12, scope: !12, atomGroup: 11, atomRank: 1)
!30 = !DILocation(line: 2, column: 28, scope: !12, atomGroup: 12, atomRank: 2)
!31 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!32 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!33 = distinct !{!33, !34, !35, !26, !27}
!34 = !DILocation(line: 2, column: 3, scope: !12)
!35 = !DILocation(line: 7, column: 3, scope: !12)
!36 = !DILocation(line: 8, column: 1, scope: !12, atomGroup: 14, atomRank: 1)
