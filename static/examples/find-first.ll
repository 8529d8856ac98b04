; ModuleID = 'find-first.c'
source_filename = "find-first.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i64 -1, -9223372036854775808) i64 @first_index_of(ptr noundef readonly captures(none) %a, i32 noundef %key) local_unnamed_addr #0 !dbg !12 {
entry:
  br label %for.body, !dbg !15

for.body:                                         ; preds = %entry, %if.end
  %i.06 = phi i64 [ 99, %entry ], [ %dec, %if.end ]
  %index.05 = phi i64 [ -1, %entry ], [ %index.1, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.06, !dbg !16
  %0 = load i32, ptr %arrayidx, align 4, !dbg !16, !tbaa !8
  %cmp1 = icmp eq i32 %0, %key, !dbg !17
  br i1 %cmp1, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %for.body
  br label %if.end, !dbg !19

if.end:                                           ; preds = %if.then, %for.body
  %index.1 = phi i64 [ %i.06, %if.then ], [ %index.05, %for.body ], !dbg !20
  %dec = add nsw i64 %i.06, -1, !dbg !21
  %cmp.not = icmp eq i64 %i.06, 0, !dbg !22
  br i1 %cmp.not, label %for.end, label %for.body, !dbg !23, !llvm.loop !24

for.end:                                          ; preds = %if.end
  ret i64 %index.1, !dbg !29
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "find-first.c", directory: ".", checksumkind: CSK_MD5, checksum: "dbb225e00d63be0624026182b2c2505c")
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
!12 = distinct !DISubprogram(name: "first_index_of", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 11, atomRank: 1)
!16 = !DILocation(line: 4, column: 9, scope: !12)
!17 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 5, atomRank: 2)
!18 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 5, atomRank: 1)
!19 = !DILocation(line: 5, column: 7, scope: !12)
!20 = !DILocation(line: 0, scope: !12)
!21 = !DILocation(line: 3, column: 30, scope: !12, atomGroup: 7, atomRank: 2)
!22 = !DILocation(line: 3, column: 23, scope: !12, atomGroup: 3, atomRank: 1)
!23 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 4, atomRank: 1)
!24 = distinct !{!24, !25, !26, !27, !28}
!25 = !DILocation(line: 3, column: 3, scope: !12)
!26 = !DILocation(line: 5, column: 15, scope: !12)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !{!"llvm.loop.unroll.disable"}
!29 = !DILocation(line: 6, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
