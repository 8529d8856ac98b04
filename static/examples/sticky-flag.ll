; ModuleID = 'sticky-flag.c'
source_filename = "sticky-flag.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = dso_local local_unnamed_addr global [64 x i32] zeroinitializer, align 16

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local range(i32 0, 2) i32 @all_below(i32 noundef %limit) local_unnamed_addr #0 !dbg !12 {
entry:
  br label %for.body, !dbg !15

for.body:                                         ; preds = %entry, %land.end
  %i.06 = phi i64 [ 0, %entry ], [ %inc, %land.end ]
  %ok.05 = phi i32 [ 1, %entry ], [ %land.ext, %land.end ]
  %tobool.not = icmp eq i32 %ok.05, 0, !dbg !16
  br i1 %tobool.not, label %land.end, label %land.rhs, !dbg !17

land.rhs:                                         ; preds = %for.body
  %arrayidx = getelementptr inbounds nuw i32, ptr @table, i64 %i.06, !dbg !18
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %cmp1 = icmp slt i32 %0, %limit, !dbg !19
  %1 = zext i1 %cmp1 to i32, !dbg !20
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.body
  %land.ext = phi i32 [ 0, %for.body ], [ %1, %land.rhs ], !dbg !21
  %inc = add nuw nsw i64 %i.06, 1, !dbg !22
  %exitcond.not = icmp eq i64 %inc, 64, !dbg !23
  br i1 %exitcond.not, label %for.end, label %for.body, !dbg !24, !llvm.loop !25

for.end:                                          ; preds = %land.end
  ret i32 %land.ext, !dbg !30
}

attributes #0 = { nofree norecurse nosync nounwind memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "sticky-flag.c", directory: ".", checksumkind: CSK_MD5, checksum: "a670aa68c7b2d5ad9270101a2333033d")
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
!12 = distinct !DISubprogram(name: "all_below", scope: !1, file: !1, line: 3, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 11, atomRank: 1)
!16 = !DILocation(line: 6, column: 10, scope: !12, atomGroup: 6, atomRank: 2)
!17 = !DILocation(line: 6, column: 13, scope: !12, atomGroup: 6, atomRank: 1)
!18 = !DILocation(line: 6, column: 16, scope: !12)
!19 = !DILocation(line: 6, column: 25, scope: !12)
!20 = !DILocation(line: 6, column: 13, scope: !12, atomGroup: 5, atomRank: 2)
!21 = !DILocation(line: 0, scope: !12)
!22 = !DILocation(line: 5, column: 29, scope: !12, atomGroup: 7, atomRank: 2)
!23 = !DILocation(line: 5, column: 22, scope: !12, atomGroup: 3, atomRank: 1)
!24 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 4, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28, !29}
!26 = !DILocation(line: 5, column: 3, scope: !12)
!27 = !DILocation(line: 6, column: 27, scope: !12)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !{!"llvm.loop.unroll.disable"}
!30 = !DILocation(line: 7, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
