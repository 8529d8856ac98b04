; ModuleID = 'safe-load.c'
source_filename = "safe-load.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = dso_local local_unnamed_addr global [64 x i32] zeroinitializer, align 16

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @pick_from_table(ptr noalias noundef captures(none) %a) local_unnamed_addr #0 !dbg !12 {
entry:
  br label %for.body, !dbg !15

for.body:                                         ; preds = %entry, %if.end
  %i.010 = phi i64 [ 0, %entry ], [ %inc, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.010, !dbg !16
  %0 = load i32, ptr %arrayidx, align 4, !dbg !17, !tbaa !8
  %cmp1 = icmp slt i32 %0, 0, !dbg !18
  br i1 %cmp1, label %if.then, label %if.end, !dbg !19

if.then:                                          ; preds = %for.body
  %arrayidx2 = getelementptr inbounds nuw i32, ptr @table, i64 %i.010, !dbg !20
  %1 = load i32, ptr %arrayidx2, align 4, !dbg !21, !tbaa !8
  br label %if.end, !dbg !22

if.end:                                           ; preds = %if.then, %for.body
  %x.0 = phi i32 [ %1, %if.then ], [ %0, %for.body ], !dbg !23
  %add = add nsw i32 %x.0, 1, !dbg !24
  store i32 %add, ptr %arrayidx, align 4, !dbg !25, !tbaa !8
  %inc = add nuw nsw i64 %i.010, 1, !dbg !26
  %exitcond.not = icmp eq i64 %inc, 64, !dbg !27
  br i1 %exitcond.not, label %for.end, label %for.body, !dbg !28, !llvm.loop !29

for.end:                                          ; preds = %if.end
  ret void, !dbg !34
}

attributes #0 = { nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "safe-load.c", directory: ".", checksumkind: CSK_MD5, checksum: "9e90c61debe6bf92d1629fedc0b3e94f")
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
!12 = distinct !DISubprogram(name: "pick_from_table", scope: !1, file: !1, line: 3, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 12, atomRank: 1)
!16 = !DILocation(line: 5, column: 13, scope: !12)
!17 = !DILocation(line: 5, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!18 = !DILocation(line: 6, column: 11, scope: !12, atomGroup: 5, atomRank: 2)
!19 = !DILocation(line: 6, column: 11, scope: !12, atomGroup: 5, atomRank: 1)
!20 = !DILocation(line: 7, column: 11, scope: !12)
!21 = !DILocation(line: 7, column: 11, scope: !12, atomGroup: 6, atomRank: 2)
!22 = !DILocation(line: 7, column: 7, scope: !12)
!23 = !DILocation(line: 0, scope: !12)
!24 = !DILocation(line: 8, column: 14, scope: !12, atomGroup: 7, atomRank: 2)
!25 = !DILocation(line: 8, column: 10, scope: !12, atomGroup: 7, atomRank: 1)
!26 = !DILocation(line: 4, column: 29, scope: !12, atomGroup: 8, atomRank: 2)
!27 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!28 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!29 = distinct !{!29, !30, !31, !32, !33}
!30 = !DILocation(line: 4, column: 3, scope: !12)
!31 = !DILocation(line: 9, column: 3, scope: !12)
!32 = !{!"llvm.loop.mustprogress"}
!33 = !{!"llvm.loop.unroll.disable"}
!34 = !DILocation(line: 10, column: 1, scope: !12, atomGroup: 10, atomRank: 1)
