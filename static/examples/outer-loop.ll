; ModuleID = 'outer-loop.c'
source_filename = "outer-loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_sums(ptr noalias noundef writeonly captures(none) %sum, ptr noalias noundef readonly captures(none) %m, i64 noundef %rows, i64 noundef %columns) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp19 = icmp sgt i64 %columns, 0, !dbg !15
  br i1 %cmp19, label %for.body.lr.ph, label %for.end8, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  %cmp216 = icmp sgt i64 %rows, 0
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.end
  %j.020 = phi i64 [ 0, %for.body.lr.ph ], [ %inc7, %for.end ]
  %invariant.gep = getelementptr i32, ptr %m, i64 %j.020, !dbg !17
  br i1 %cmp216, label %for.body3.lr.ph, label %for.end, !dbg !18

for.body3.lr.ph:                                  ; preds = %for.body
  br label %for.body3, !dbg !18

for.body3:                                        ; preds = %for.body3.lr.ph, %for.body3
  %i.018 = phi i64 [ 0, %for.body3.lr.ph ], [ %inc, %for.body3 ]
  %total.017 = phi i32 [ 0, %for.body3.lr.ph ], [ %add4, %for.body3 ]
  %mul = mul nuw nsw i64 %i.018, %columns, !dbg !19
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul, !dbg !20
  %0 = load i32, ptr %gep, align 4, !dbg !20, !tbaa !8
  %add4 = add nsw i32 %0, %total.017, !dbg !21
  %inc = add nuw nsw i64 %i.018, 1, !dbg !22
  %exitcond.not = icmp eq i64 %inc, %rows, !dbg !23
  br i1 %exitcond.not, label %for.cond1.for.end_crit_edge, label %for.body3, !dbg !24, !llvm.loop !25

for.cond1.for.end_crit_edge:                      ; preds = %for.body3
  br label %for.end, !dbg !24

for.end:                                          ; preds = %for.cond1.for.end_crit_edge, %for.body
  %total.0.lcssa = phi i32 [ %add4, %for.cond1.for.end_crit_edge ], [ 0, %for.body ], !dbg !30
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %sum, i64 %j.020, !dbg !31
  store i32 %total.0.lcssa, ptr %arrayidx5, align 4, !dbg !32, !tbaa !8
  %inc7 = add nuw nsw i64 %j.020, 1, !dbg !33
  %exitcond21.not = icmp eq i64 %inc7, %columns, !dbg !34
  br i1 %exitcond21.not, label %for.cond.for.end8_crit_edge, label %for.body, !dbg !35, !llvm.loop !36

for.cond.for.end8_crit_edge:                      ; preds = %for.end
  br label %for.end8, !dbg !35

for.end8:                                         ; preds = %for.cond.for.end8_crit_edge, %entry
  ret void, !dbg !40
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "outer-loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "6fac03ca09295da5c2141772fa292849")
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
!12 = distinct !DISubprogram(name: "column_sums", scope: !1, file: !1, line: 1, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 17, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!17 = !DILocation(line: 6, column: 10, scope: !12)
!18 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 16, atomRank: 1)
!19 = !DILocation(line: 7, column: 20, scope: !12)
!20 = !DILocation(line: 7, column: 16, scope: !12)
!21 = !DILocation(line: 7, column: 13, scope: !12, atomGroup: 8, atomRank: 2)
!22 = !DILocation(line: 6, column: 33, scope: !12, atomGroup: 9, atomRank: 2)
!23 = !DILocation(line: 6, column: 24, scope: !12, atomGroup: 6, atomRank: 1)
!24 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 7, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28, !29}
!26 = !DILocation(line: 6, column: 5, scope: !12)
!27 = !DILocation(line: 7, column: 33, scope: !12)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !{!"llvm.loop.unroll.disable"}
!30 = !DILocation(line: 0, scope: !12)
!31 = !DILocation(line: 8, column: 5, scope: !12)
!32 = !DILocation(line: 8, column: 12, scope: !12, atomGroup: 11, atomRank: 1)
!33 = !DILocation(line: 4, column: 34, scope: !12, atomGroup: 12, atomRank: 2)
!34 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!36 = distinct !{!36, !37, !38, !28, !29, !39}
!37 = !DILocation(line: 4, column: 3, scope: !12)
!38 = !DILocation(line: 9, column: 3, scope: !12)
!39 = !{!"llvm.loop.vectorize.enable", i1 true}
!40 = !DILocation(line: 10, column: 1, scope: !12, atomGroup: 14, atomRank: 1)
