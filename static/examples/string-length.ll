; ModuleID = 'string-length.c'
source_filename = "string-length.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i64 @length(ptr noundef readonly captures(none) %text) local_unnamed_addr #0 !dbg !12 {
entry:
  br label %while.cond, !dbg !15

while.cond:                                       ; preds = %while.cond, %entry
  %i.0 = phi i64 [ 0, %entry ], [ %inc, %while.cond ], !dbg !16
  %arrayidx = getelementptr inbounds nuw i8, ptr %text, i64 %i.0, !dbg !17
  %0 = load i8, ptr %arrayidx, align 1, !dbg !17, !tbaa !18
  %cmp = icmp sgt i8 %0, 0, !dbg !19
  %inc = add nuw nsw i64 %i.0, 1, !dbg !20
  br i1 %cmp, label %while.cond, label %while.end, !dbg !21, !llvm.loop !22

while.end:                                        ; preds = %while.cond
  ret i64 %i.0, !dbg !26
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "string-length.c", directory: ".", checksumkind: CSK_MD5, checksum: "69639cda0aaae9f6b9a4bbbaadff8182")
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
!12 = distinct !DISubprogram(name: "length", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 3, scope: !12)
!16 = !DILocation(line: 0, scope: !12)
!17 = !DILocation(line: 3, column: 10, scope: !12)
!18 = !{!10, !10, i64 0}
!19 = !DILocation(line: 3, column: 18, scope: !12, atomGroup: 2, atomRank: 1)
!20 = !DILocation(line: 4, column: 6, scope: !12, atomGroup: 4, atomRank: 2)
!21 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!22 = distinct !{!22, !15, !23, !24, !25}
!23 = !DILocation(line: 4, column: 6, scope: !12)
!24 = !{!"llvm.loop.mustprogress"}
!25 = !{!"llvm.loop.unroll.disable"}
!26 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 5, atomRank: 1)
