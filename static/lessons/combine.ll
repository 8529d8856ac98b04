; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @together(ptr noalias noundef writeonly captures(none) %x, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef readonly captures(none) %p, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp12 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp12, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %i.013 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.013, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %b, i64 %i.013, !dbg !19
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !20, !tbaa !8
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %p, i64 %i.013, !dbg !21
  %2 = load i32, ptr %arrayidx2, align 4, !dbg !21, !tbaa !8
  %tobool.not = icmp eq i32 %2, 0, !dbg !22
  br i1 %tobool.not, label %if.end, label %if.then, !dbg !23

if.then:                                          ; preds = %for.body
  %sub = sub nsw i32 0, %0, !dbg !24
  %sub3 = sub nsw i32 0, %1, !dbg !25
  br label %if.end, !dbg !26

if.end:                                           ; preds = %if.then, %for.body
  %u.0 = phi i32 [ %sub, %if.then ], [ %0, %for.body ], !dbg !27
  %v.0 = phi i32 [ %sub3, %if.then ], [ %1, %for.body ], !dbg !27
  %add = add nsw i32 %v.0, %u.0, !dbg !28
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %x, i64 %i.013, !dbg !29
  store i32 %add, ptr %arrayidx4, align 4, !dbg !30, !tbaa !8
  %inc = add nuw nsw i64 %i.013, 1, !dbg !31
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !32
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !33, !llvm.loop !34

for.cond.for.end_crit_edge:                       ; preds = %if.end
  br label %for.end, !dbg !33

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !39
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @apart(ptr noalias noundef writeonly captures(none) %x, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef readonly captures(none) %p, ptr noundef readonly captures(none) %q, ptr noundef readonly captures(none) %r, i64 noundef %n) local_unnamed_addr #0 !dbg !40 {
entry:
  %cmp22 = icmp sgt i64 %n, 0, !dbg !41
  br i1 %cmp22, label %for.body.lr.ph, label %for.end, !dbg !42

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !42

for.body:                                         ; preds = %for.body.lr.ph, %if.end12
  %i.023 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end12 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %i.023, !dbg !43
  %0 = load i32, ptr %arrayidx, align 4, !dbg !44, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %b, i64 %i.023, !dbg !45
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !46, !tbaa !8
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %p, i64 %i.023, !dbg !47
  %2 = load i32, ptr %arrayidx2, align 4, !dbg !47, !tbaa !8
  %tobool.not = icmp eq i32 %2, 0, !dbg !48
  br i1 %tobool.not, label %if.end, label %if.then, !dbg !49

if.then:                                          ; preds = %for.body
  %sub = sub nsw i32 0, %0, !dbg !50
  br label %if.end, !dbg !51

if.end:                                           ; preds = %if.then, %for.body
  %u.0 = phi i32 [ %sub, %if.then ], [ %0, %for.body ], !dbg !52
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %q, i64 %i.023, !dbg !53
  %3 = load i32, ptr %arrayidx3, align 4, !dbg !53, !tbaa !8
  %tobool4.not = icmp eq i32 %3, 0, !dbg !54
  br i1 %tobool4.not, label %if.end7, label %if.then5, !dbg !55

if.then5:                                         ; preds = %if.end
  %sub6 = sub nsw i32 0, %1, !dbg !56
  br label %if.end7, !dbg !57

if.end7:                                          ; preds = %if.then5, %if.end
  %v.0 = phi i32 [ %sub6, %if.then5 ], [ %1, %if.end ], !dbg !52
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %r, i64 %i.023, !dbg !58
  %4 = load i32, ptr %arrayidx8, align 4, !dbg !58, !tbaa !8
  %tobool9.not = icmp eq i32 %4, 0, !dbg !59
  br i1 %tobool9.not, label %if.end12, label %if.then10, !dbg !60

if.then10:                                        ; preds = %if.end7
  %add = add nsw i32 %v.0, %u.0, !dbg !61
  %arrayidx11 = getelementptr inbounds nuw i32, ptr %x, i64 %i.023, !dbg !62
  store i32 %add, ptr %arrayidx11, align 4, !dbg !63, !tbaa !8
  br label %if.end12, !dbg !62

if.end12:                                         ; preds = %if.then10, %if.end7
  %inc = add nuw nsw i64 %i.023, 1, !dbg !64
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !65
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !66, !llvm.loop !67

for.cond.for.end_crit_edge:                       ; preds = %if.end12
  br label %for.end, !dbg !66

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !70
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "1a1ba90faf8439a010ac1cfdda7d0d3d")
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
!12 = distinct !DISubprogram(name: "together", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 15, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 16, atomRank: 1)
!17 = !DILocation(line: 5, column: 13, scope: !12)
!18 = !DILocation(line: 5, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 5, column: 23, scope: !12)
!20 = !DILocation(line: 5, column: 23, scope: !12, atomGroup: 5, atomRank: 2)
!21 = !DILocation(line: 6, column: 9, scope: !12)
!22 = !DILocation(line: 6, column: 9, scope: !12, atomGroup: 6, atomRank: 2)
!23 = !DILocation(line: 6, column: 9, scope: !12, atomGroup: 6, atomRank: 1)
!24 = !DILocation(line: 6, column: 21, scope: !12, atomGroup: 7, atomRank: 2)
!25 = !DILocation(line: 6, column: 29, scope: !12, atomGroup: 8, atomRank: 2)
!26 = !DILocation(line: 6, column: 33, scope: !12)
!27 = !DILocation(line: 0, scope: !12)
!28 = !DILocation(line: 7, column: 14, scope: !12, atomGroup: 9, atomRank: 2)
!29 = !DILocation(line: 7, column: 5, scope: !12)
!30 = !DILocation(line: 7, column: 10, scope: !12, atomGroup: 9, atomRank: 1)
!31 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 10, atomRank: 2)
!32 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!34 = distinct !{!34, !35, !36, !37, !38}
!35 = !DILocation(line: 4, column: 3, scope: !12)
!36 = !DILocation(line: 8, column: 3, scope: !12)
!37 = !{!"llvm.loop.mustprogress"}
!38 = !{!"llvm.loop.unroll.disable"}
!39 = !DILocation(line: 9, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
!40 = distinct !DISubprogram(name: "apart", scope: !1, file: !1, line: 11, type: !13, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!41 = !DILocation(line: 14, column: 22, scope: !40, atomGroup: 17, atomRank: 1)
!42 = !DILocation(line: 14, column: 3, scope: !40, atomGroup: 18, atomRank: 1)
!43 = !DILocation(line: 15, column: 13, scope: !40)
!44 = !DILocation(line: 15, column: 13, scope: !40, atomGroup: 4, atomRank: 2)
!45 = !DILocation(line: 15, column: 23, scope: !40)
!46 = !DILocation(line: 15, column: 23, scope: !40, atomGroup: 5, atomRank: 2)
!47 = !DILocation(line: 16, column: 9, scope: !40)
!48 = !DILocation(line: 16, column: 9, scope: !40, atomGroup: 6, atomRank: 2)
!49 = !DILocation(line: 16, column: 9, scope: !40, atomGroup: 6, atomRank: 1)
!50 = !DILocation(line: 16, column: 19, scope: !40, atomGroup: 7, atomRank: 2)
!51 = !DILocation(line: 16, column: 15, scope: !40)
!52 = !DILocation(line: 0, scope: !40)
!53 = !DILocation(line: 17, column: 9, scope: !40)
!54 = !DILocation(line: 17, column: 9, scope: !40, atomGroup: 8, atomRank: 2)
!55 = !DILocation(line: 17, column: 9, scope: !40, atomGroup: 8, atomRank: 1)
!56 = !DILocation(line: 17, column: 19, scope: !40, atomGroup: 9, atomRank: 2)
!57 = !DILocation(line: 17, column: 15, scope: !40)
!58 = !DILocation(line: 18, column: 9, scope: !40)
!59 = !DILocation(line: 18, column: 9, scope: !40, atomGroup: 10, atomRank: 2)
!60 = !DILocation(line: 18, column: 9, scope: !40, atomGroup: 10, atomRank: 1)
!61 = !DILocation(line: 18, column: 24, scope: !40, atomGroup: 11, atomRank: 2)
!62 = !DILocation(line: 18, column: 15, scope: !40)
!63 = !DILocation(line: 18, column: 20, scope: !40, atomGroup: 11, atomRank: 1)
!64 = !DILocation(line: 14, column: 28, scope: !40, atomGroup: 12, atomRank: 2)
!65 = !DILocation(line: 14, column: 22, scope: !40, atomGroup: 2, atomRank: 1)
!66 = !DILocation(line: 14, column: 3, scope: !40, atomGroup: 3, atomRank: 1)
!67 = distinct !{!67, !68, !69, !37, !38}
!68 = !DILocation(line: 14, column: 3, scope: !40)
!69 = !DILocation(line: 19, column: 3, scope: !40)
!70 = !DILocation(line: 20, column: 1, scope: !40, atomGroup: 14, atomRank: 1)
