; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @apart(ptr noalias noundef writeonly captures(none) %x, ptr noalias noundef writeonly captures(none) %y, ptr noalias noundef readonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp19 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp19, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end8
  %i.020 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end8 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.020, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %b, i64 %i.020, !dbg !19
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !20, !tbaa !8
  %cmp2 = icmp sgt i32 %0, 0, !dbg !21
  br i1 %cmp2, label %if.then, label %if.end, !dbg !22

if.then:                                          ; preds = %for.body
  %add = add nsw i32 %1, %0, !dbg !23
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %x, i64 %i.020, !dbg !24
  store i32 %add, ptr %arrayidx3, align 4, !dbg !25, !tbaa !8
  br label %if.end, !dbg !24

if.end:                                           ; preds = %if.then, %for.body
  %cmp4 = icmp sgt i32 %1, 0, !dbg !26
  br i1 %cmp4, label %if.then5, label %if.end8, !dbg !27

if.then5:                                         ; preds = %if.end
  %add6 = add nsw i32 %1, %0, !dbg !28
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %y, i64 %i.020, !dbg !29
  store i32 %add6, ptr %arrayidx7, align 4, !dbg !30, !tbaa !8
  br label %if.end8, !dbg !29

if.end8:                                          ; preds = %if.then5, %if.end
  %inc = add nuw nsw i64 %i.020, 1, !dbg !31
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !32
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !33, !llvm.loop !34

for.cond.for.end_crit_edge:                       ; preds = %if.end8
  br label %for.end, !dbg !33

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !39
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @alike(ptr noalias noundef writeonly captures(none) %x, ptr noalias noundef writeonly captures(none) %y, ptr noalias noundef readonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #0 !dbg !40 {
entry:
  %cmp27 = icmp sgt i64 %n, 0, !dbg !41
  br i1 %cmp27, label %for.body.lr.ph, label %for.end, !dbg !42

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !42

for.body:                                         ; preds = %for.body.lr.ph, %if.end13
  %i.028 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end13 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.028, !dbg !43
  %0 = load i32, ptr %arrayidx, align 4, !dbg !44, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %b, i64 %i.028, !dbg !45
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !46, !tbaa !8
  %cmp2 = icmp sgt i32 %0, 0, !dbg !47
  %cmp3 = icmp sgt i32 %1, 0, !dbg !48
  br i1 %cmp2, label %land.lhs.true, label %if.end, !dbg !49

land.lhs.true:                                    ; preds = %for.body
  br i1 %cmp3, label %if.then, label %if.end, !dbg !50

if.then:                                          ; preds = %land.lhs.true
  %add = add nuw nsw i32 %1, %0, !dbg !51
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %x, i64 %i.028, !dbg !52
  store i32 %add, ptr %arrayidx6, align 4, !dbg !53, !tbaa !8
  br label %if.end, !dbg !52

if.end:                                           ; preds = %if.then, %land.lhs.true, %for.body
  br i1 %cmp3, label %land.lhs.true8, label %if.end13, !dbg !54

land.lhs.true8:                                   ; preds = %if.end
  br i1 %cmp2, label %if.then10, label %if.end13, !dbg !55

if.then10:                                        ; preds = %land.lhs.true8
  %add11 = add nuw nsw i32 %1, %0, !dbg !56
  %arrayidx12 = getelementptr inbounds nuw i32, ptr %y, i64 %i.028, !dbg !57
  store i32 %add11, ptr %arrayidx12, align 4, !dbg !58, !tbaa !8
  br label %if.end13, !dbg !57

if.end13:                                         ; preds = %if.then10, %land.lhs.true8, %if.end
  %inc = add nuw nsw i64 %i.028, 1, !dbg !59
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !60
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !61, !llvm.loop !62

for.cond.for.end_crit_edge:                       ; preds = %if.end13
  br label %for.end, !dbg !61

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !65
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "150f6b8d3563ce5775b6347f38330630")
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
!12 = distinct !DISubprogram(name: "apart", scope: !1, file: !1, line: 1, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 5, column: 22, scope: !12, atomGroup: 17, atomRank: 1)
!16 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!17 = !DILocation(line: 6, column: 13, scope: !12)
!18 = !DILocation(line: 6, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 6, column: 23, scope: !12)
!20 = !DILocation(line: 6, column: 23, scope: !12, atomGroup: 5, atomRank: 2)
!21 = !DILocation(line: 7, column: 11, scope: !12, atomGroup: 6, atomRank: 2)
!22 = !DILocation(line: 7, column: 11, scope: !12, atomGroup: 6, atomRank: 1)
!23 = !DILocation(line: 7, column: 25, scope: !12, atomGroup: 7, atomRank: 2)
!24 = !DILocation(line: 7, column: 16, scope: !12)
!25 = !DILocation(line: 7, column: 21, scope: !12, atomGroup: 7, atomRank: 1)
!26 = !DILocation(line: 8, column: 11, scope: !12, atomGroup: 8, atomRank: 2)
!27 = !DILocation(line: 8, column: 11, scope: !12, atomGroup: 8, atomRank: 1)
!28 = !DILocation(line: 8, column: 25, scope: !12, atomGroup: 9, atomRank: 2)
!29 = !DILocation(line: 8, column: 16, scope: !12)
!30 = !DILocation(line: 8, column: 21, scope: !12, atomGroup: 9, atomRank: 1)
!31 = !DILocation(line: 5, column: 28, scope: !12, atomGroup: 10, atomRank: 2)
!32 = !DILocation(line: 5, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 5, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!34 = distinct !{!34, !35, !36, !37, !38}
!35 = !DILocation(line: 5, column: 3, scope: !12)
!36 = !DILocation(line: 9, column: 3, scope: !12)
!37 = !{!"llvm.loop.mustprogress"}
!38 = !{!"llvm.loop.unroll.disable"}
!39 = !DILocation(line: 10, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
!40 = distinct !DISubprogram(name: "alike", scope: !1, file: !1, line: 12, type: !13, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!41 = !DILocation(line: 16, column: 22, scope: !40, atomGroup: 19, atomRank: 1)
!42 = !DILocation(line: 16, column: 3, scope: !40, atomGroup: 20, atomRank: 1)
!43 = !DILocation(line: 17, column: 13, scope: !40)
!44 = !DILocation(line: 17, column: 13, scope: !40, atomGroup: 4, atomRank: 2)
!45 = !DILocation(line: 17, column: 23, scope: !40)
!46 = !DILocation(line: 17, column: 23, scope: !40, atomGroup: 5, atomRank: 2)
!47 = !DILocation(line: 18, column: 17, scope: !40, atomGroup: 6, atomRank: 3)
!48 = !DILocation(line: 18, column: 28, scope: !40, atomGroup: 7, atomRank: 3)
!49 = !DILocation(line: 19, column: 11, scope: !40, atomGroup: 8, atomRank: 1)
!50 = !DILocation(line: 19, column: 11, scope: !40, atomGroup: 9, atomRank: 1)
!51 = !DILocation(line: 19, column: 26, scope: !40, atomGroup: 10, atomRank: 2)
!52 = !DILocation(line: 19, column: 17, scope: !40)
!53 = !DILocation(line: 19, column: 22, scope: !40, atomGroup: 10, atomRank: 1)
!54 = !DILocation(line: 20, column: 11, scope: !40, atomGroup: 11, atomRank: 1)
!55 = !DILocation(line: 20, column: 11, scope: !40, atomGroup: 12, atomRank: 1)
!56 = !DILocation(line: 20, column: 26, scope: !40, atomGroup: 13, atomRank: 2)
!57 = !DILocation(line: 20, column: 17, scope: !40)
!58 = !DILocation(line: 20, column: 22, scope: !40, atomGroup: 13, atomRank: 1)
!59 = !DILocation(line: 16, column: 28, scope: !40, atomGroup: 14, atomRank: 2)
!60 = !DILocation(line: 16, column: 22, scope: !40, atomGroup: 2, atomRank: 1)
!61 = !DILocation(line: 16, column: 3, scope: !40, atomGroup: 3, atomRank: 1)
!62 = distinct !{!62, !63, !64, !37, !38}
!63 = !DILocation(line: 16, column: 3, scope: !40)
!64 = !DILocation(line: 21, column: 3, scope: !40)
!65 = !DILocation(line: 22, column: 1, scope: !40, atomGroup: 16, atomRank: 1)
