; ModuleID = 'interchange.c'
source_filename = "interchange.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_sums(ptr noalias noundef captures(none) %grid, i64 noundef %rows) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp217 = icmp sgt i64 %rows, 1
  br label %for.body, !dbg !15

for.body:                                         ; preds = %entry, %for.end
  %column.019 = phi i64 [ 0, %entry ], [ %inc8, %for.end ]
  br i1 %cmp217, label %for.body3.lr.ph, label %for.end, !dbg !16

for.body3.lr.ph:                                  ; preds = %for.body
  br label %for.body3, !dbg !16

for.body3:                                        ; preds = %for.body3.lr.ph, %for.body3
  %row.018 = phi i64 [ 1, %for.body3.lr.ph ], [ %inc, %for.body3 ]
  %0 = getelementptr [16 x i32], ptr %grid, i64 %row.018, !dbg !17
  %arrayidx = getelementptr i8, ptr %0, i64 -64, !dbg !17
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %arrayidx, i64 %column.019, !dbg !17
  %1 = load i32, ptr %arrayidx4, align 4, !dbg !17, !tbaa !8
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %0, i64 %column.019, !dbg !18
  %2 = load i32, ptr %arrayidx6, align 4, !dbg !19, !tbaa !8
  %add = add nsw i32 %2, %1, !dbg !20
  store i32 %add, ptr %arrayidx6, align 4, !dbg !21, !tbaa !8
  %inc = add nuw nsw i64 %row.018, 1, !dbg !22
  %exitcond.not = icmp eq i64 %inc, %rows, !dbg !23
  br i1 %exitcond.not, label %for.cond1.for.end_crit_edge, label %for.body3, !dbg !24, !llvm.loop !25

for.cond1.for.end_crit_edge:                      ; preds = %for.body3
  br label %for.end, !dbg !24

for.end:                                          ; preds = %for.cond1.for.end_crit_edge, %for.body
  %inc8 = add nuw nsw i64 %column.019, 1, !dbg !30
  %exitcond20.not = icmp eq i64 %inc8, 16, !dbg !31
  br i1 %exitcond20.not, label %for.end9, label %for.body, !dbg !32, !llvm.loop !33

for.end9:                                         ; preds = %for.end
  ret void, !dbg !35
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "interchange.c", directory: ".", checksumkind: CSK_MD5, checksum: "96d29cabdc5ac5b41b8af630a2e89da0")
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
!12 = distinct !DISubprogram(name: "column_sums", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 16, atomRank: 1)
!16 = !DILocation(line: 3, column: 5, scope: !12, atomGroup: 14, atomRank: 1)
!17 = !DILocation(line: 4, column: 28, scope: !12)
!18 = !DILocation(line: 4, column: 7, scope: !12)
!19 = !DILocation(line: 4, column: 25, scope: !12)
!20 = !DILocation(line: 4, column: 25, scope: !12, atomGroup: 7, atomRank: 2)
!21 = !DILocation(line: 4, column: 25, scope: !12, atomGroup: 7, atomRank: 1)
!22 = !DILocation(line: 3, column: 39, scope: !12, atomGroup: 8, atomRank: 2)
!23 = !DILocation(line: 3, column: 28, scope: !12, atomGroup: 5, atomRank: 1)
!24 = !DILocation(line: 3, column: 5, scope: !12, atomGroup: 6, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28, !29}
!26 = !DILocation(line: 3, column: 5, scope: !12)
!27 = !DILocation(line: 4, column: 48, scope: !12)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !{!"llvm.loop.unroll.disable"}
!30 = !DILocation(line: 2, column: 44, scope: !12, atomGroup: 10, atomRank: 2)
!31 = !DILocation(line: 2, column: 32, scope: !12, atomGroup: 2, atomRank: 1)
!32 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!33 = distinct !{!33, !34, !27, !28, !29}
!34 = !DILocation(line: 2, column: 3, scope: !12)
!35 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
