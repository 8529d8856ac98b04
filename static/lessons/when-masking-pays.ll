; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @hash(ptr noalias noundef writeonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp36 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp36, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %i.037 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %i.037, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %cmp2 = icmp sgt i32 %0, 0, !dbg !19
  br i1 %cmp2, label %if.then, label %if.end, !dbg !20

if.then:                                          ; preds = %for.body
  %shr = lshr i32 %0, 7, !dbg !21
  %xor = xor i32 %shr, %0, !dbg !22
  %mul = mul i32 %xor, 73, !dbg !23
  %shr3 = lshr i32 %mul, 9, !dbg !24
  %xor4 = xor i32 %shr3, %mul, !dbg !25
  %mul5 = mul i32 %xor4, 41, !dbg !26
  %shr6 = lshr i32 %mul5, 5, !dbg !27
  %xor7 = xor i32 %shr6, %mul5, !dbg !28
  %mul8 = mul i32 %xor7, 97, !dbg !29
  %shr9 = lshr i32 %mul8, 8, !dbg !30
  %xor10 = xor i32 %shr9, %mul8, !dbg !31
  %mul11 = mul i32 %xor10, 59, !dbg !32
  %shr12 = lshr i32 %mul11, 6, !dbg !33
  %xor13 = xor i32 %shr12, %mul11, !dbg !34
  %mul14 = mul i32 %xor13, 83, !dbg !35
  %shr15 = lshr i32 %mul14, 4, !dbg !36
  %xor16 = xor i32 %shr15, %mul14, !dbg !37
  %mul17 = mul i32 %xor16, 67, !dbg !38
  br label %if.end, !dbg !39

if.end:                                           ; preds = %if.then, %for.body
  %x.0 = phi i32 [ %mul17, %if.then ], [ %0, %for.body ], !dbg !40
  %arrayidx18 = getelementptr inbounds nuw i32, ptr %a, i64 %i.037, !dbg !41
  store i32 %x.0, ptr %arrayidx18, align 4, !dbg !42, !tbaa !8
  %inc = add nuw nsw i64 %i.037, 1, !dbg !43
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !44
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !45, !llvm.loop !46

for.cond.for.end_crit_edge:                       ; preds = %if.end
  br label %for.end, !dbg !45

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !51
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "eeca94b6b8cb8fc1039dc748e0075f90")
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
!12 = distinct !DISubprogram(name: "hash", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 16, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 17, atomRank: 1)
!17 = !DILocation(line: 5, column: 18, scope: !12)
!18 = !DILocation(line: 5, column: 18, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 6, column: 14, scope: !12, atomGroup: 5, atomRank: 2)
!20 = !DILocation(line: 6, column: 14, scope: !12, atomGroup: 5, atomRank: 1)
!21 = !DILocation(line: 7, column: 18, scope: !12)
!22 = !DILocation(line: 7, column: 14, scope: !12)
!23 = !DILocation(line: 7, column: 24, scope: !12, atomGroup: 6, atomRank: 2)
!24 = !DILocation(line: 8, column: 18, scope: !12)
!25 = !DILocation(line: 8, column: 14, scope: !12)
!26 = !DILocation(line: 8, column: 24, scope: !12, atomGroup: 7, atomRank: 2)
!27 = !DILocation(line: 9, column: 18, scope: !12)
!28 = !DILocation(line: 9, column: 14, scope: !12)
!29 = !DILocation(line: 9, column: 24, scope: !12, atomGroup: 8, atomRank: 2)
!30 = !DILocation(line: 10, column: 18, scope: !12)
!31 = !DILocation(line: 10, column: 14, scope: !12)
!32 = !DILocation(line: 10, column: 24, scope: !12, atomGroup: 9, atomRank: 2)
!33 = !DILocation(line: 11, column: 18, scope: !12)
!34 = !DILocation(line: 11, column: 14, scope: !12)
!35 = !DILocation(line: 11, column: 24, scope: !12, atomGroup: 10, atomRank: 2)
!36 = !DILocation(line: 12, column: 18, scope: !12)
!37 = !DILocation(line: 12, column: 14, scope: !12)
!38 = !DILocation(line: 12, column: 24, scope: !12, atomGroup: 11, atomRank: 2)
!39 = !DILocation(line: 13, column: 5, scope: !12)
!40 = !DILocation(line: 0, scope: !12)
!41 = !DILocation(line: 14, column: 5, scope: !12)
!42 = !DILocation(line: 14, column: 10, scope: !12, atomGroup: 12, atomRank: 1)
!43 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 13, atomRank: 2)
!44 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!45 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!46 = distinct !{!46, !47, !48, !49, !50}
!47 = !DILocation(line: 4, column: 3, scope: !12)
!48 = !DILocation(line: 15, column: 3, scope: !12)
!49 = !{!"llvm.loop.mustprogress"}
!50 = !{!"llvm.loop.unroll.disable"}
!51 = !DILocation(line: 16, column: 1, scope: !12, atomGroup: 15, atomRank: 1)
