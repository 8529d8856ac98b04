; ModuleID = 'members.cpp'
source_filename = "members.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: mustprogress nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @_ZN5Bytes8brightenEh(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(16) %this, i8 noundef zeroext %by) local_unnamed_addr #0 align 2 !dbg !12 {
entry:
  %count = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i64, ptr %count, align 8, !dbg !15, !tbaa !16
  %cmp6.not = icmp eq i64 %0, 0, !dbg !21
  br i1 %cmp6.not, label %for.cond.cleanup, label %for.body.lr.ph, !dbg !22

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !22

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !23

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %k.07 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %1 = load ptr, ptr %this, align 8, !dbg !24, !tbaa !25
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i64 %k.07, !dbg !24
  %2 = load i8, ptr %arrayidx, align 1, !dbg !26, !tbaa !27
  %add = add i8 %2, %by, !dbg !28
  store i8 %add, ptr %arrayidx, align 1, !dbg !29, !tbaa !27
  %inc = add nuw i64 %k.07, 1, !dbg !30
  %3 = load i64, ptr %count, align 8, !dbg !15, !tbaa !16
  %cmp = icmp ult i64 %inc, %3, !dbg !31
  br i1 %cmp, label %for.body, label %for.cond.for.cond.cleanup_crit_edge, !dbg !23, !llvm.loop !32

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !37
}

; Function Attrs: mustprogress uwtable
define dso_local void @_Z7correctR4SpanIfE(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(16) %pixels) local_unnamed_addr #1 !dbg !38 {
entry:
  %0 = load i64, ptr %pixels, align 8, !dbg !39, !tbaa !40
  %cmp10.not = icmp eq i64 %0, 0, !dbg !43
  br i1 %cmp10.not, label %for.cond.cleanup, label %for.body.lr.ph, !dbg !44

for.body.lr.ph:                                   ; preds = %entry
  %start.i = getelementptr inbounds nuw i8, ptr %pixels, i64 8
  br label %for.body, !dbg !44

for.cond.for.cond.cleanup_crit_edge:              ; preds = %for.body
  br label %for.cond.cleanup, !dbg !45

for.cond.cleanup:                                 ; preds = %for.cond.for.cond.cleanup_crit_edge, %entry
  br label %for.end

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %k.011 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %1 = load ptr, ptr %start.i, align 8, !dbg !46, !tbaa !50
  %arrayidx.i = getelementptr inbounds nuw float, ptr %1, i64 %k.011, !dbg !51
  %2 = load float, ptr %arrayidx.i, align 4, !dbg !52, !tbaa !53
  %call1 = tail call noundef float @_ZN5image5gammaEf(float noundef %2), !dbg !55
  %3 = load ptr, ptr %start.i, align 8, !dbg !56, !tbaa !50
  %arrayidx.i9 = getelementptr inbounds nuw float, ptr %3, i64 %k.011, !dbg !58
  store float %call1, ptr %arrayidx.i9, align 4, !dbg !59, !tbaa !53
  %inc = add nuw i64 %k.011, 1, !dbg !60
  %4 = load i64, ptr %pixels, align 8, !dbg !39, !tbaa !40
  %cmp = icmp ult i64 %inc, %4, !dbg !61
  br i1 %cmp, label %for.body, label %for.cond.for.cond.cleanup_crit_edge, !dbg !45, !llvm.loop !62

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !65
}

declare !dbg !66 noundef float @_ZN5image5gammaEf(float noundef) local_unnamed_addr #2

attributes #0 = { mustprogress nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "members.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5617f0de07f658664e44c6c2f601c641")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "brighten", scope: !1, file: !1, line: 10, type: !13, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 11, column: 33, scope: !12)
!16 = !{!17, !20, i64 8}
!17 = !{!"_ZTS5Bytes", !18, i64 0, !20, i64 8}
!18 = !{!"p1 omnipotent char", !19, i64 0}
!19 = !{!"any pointer", !10, i64 0}
!20 = !{!"long", !10, i64 0}
!21 = !DILocation(line: 11, column: 31, scope: !12, atomGroup: 8, atomRank: 1)
!22 = !DILocation(line: 11, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!23 = !DILocation(line: 11, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!24 = !DILocation(line: 11, column: 45, scope: !12)
!25 = !{!17, !18, i64 0}
!26 = !DILocation(line: 11, column: 53, scope: !12)
!27 = !{!10, !10, i64 0}
!28 = !DILocation(line: 11, column: 53, scope: !12, atomGroup: 4, atomRank: 3)
!29 = !DILocation(line: 11, column: 53, scope: !12, atomGroup: 4, atomRank: 1)
!30 = !DILocation(line: 11, column: 40, scope: !12, atomGroup: 5, atomRank: 2)
!31 = !DILocation(line: 11, column: 31, scope: !12, atomGroup: 2, atomRank: 1)
!32 = distinct !{!32, !33, !34, !35, !36}
!33 = !DILocation(line: 11, column: 3, scope: !12)
!34 = !DILocation(line: 11, column: 56, scope: !12)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !{!"llvm.loop.unroll.disable"}
!37 = !DILocation(line: 12, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!38 = distinct !DISubprogram(name: "correct", scope: !1, file: !1, line: 14, type: !13, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!39 = !DILocation(line: 15, column: 40, scope: !38)
!40 = !{!41, !20, i64 0}
!41 = !{!"_ZTS4SpanIfE", !20, i64 0, !42, i64 8}
!42 = !{!"p1 float", !19, i64 0}
!43 = !DILocation(line: 15, column: 31, scope: !38, atomGroup: 10, atomRank: 1)
!44 = !DILocation(line: 15, column: 3, scope: !38, atomGroup: 11, atomRank: 1)
!45 = !DILocation(line: 15, column: 3, scope: !38, atomGroup: 3, atomRank: 1)
!46 = !DILocation(line: 4, column: 47, scope: !47, inlinedAt: !49)
!47 = distinct !DISubprogram(name: "operator[]", scope: !48, file: !48, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!48 = !DIFile(filename: "./span.h", directory: ".", checksumkind: CSK_MD5, checksum: "8698070a89215d6ad3b30531eafdea7c")
!49 = distinct !DILocation(line: 15, column: 78, scope: !38)
!50 = !{!41, !42, i64 8}
!51 = !DILocation(line: 4, column: 47, scope: !47, inlinedAt: !49, atomGroup: 1, atomRank: 2)
!52 = !DILocation(line: 15, column: 78, scope: !38)
!53 = !{!54, !54, i64 0}
!54 = !{!"float", !10, i64 0}
!55 = !DILocation(line: 15, column: 65, scope: !38, atomGroup: 4, atomRank: 2)
!56 = !DILocation(line: 4, column: 47, scope: !47, inlinedAt: !57)
!57 = distinct !DILocation(line: 15, column: 53, scope: !38)
!58 = !DILocation(line: 4, column: 47, scope: !47, inlinedAt: !57, atomGroup: 1, atomRank: 2)
!59 = !DILocation(line: 15, column: 63, scope: !38, atomGroup: 4, atomRank: 1)
!60 = !DILocation(line: 15, column: 48, scope: !38, atomGroup: 5, atomRank: 2)
!61 = !DILocation(line: 15, column: 31, scope: !38, atomGroup: 2, atomRank: 1)
!62 = distinct !{!62, !63, !64, !35, !36}
!63 = !DILocation(line: 15, column: 3, scope: !38)
!64 = !DILocation(line: 15, column: 87, scope: !38)
!65 = !DILocation(line: 16, column: 1, scope: !38, atomGroup: 7, atomRank: 1)
!66 = !DISubprogram(name: "gamma", scope: !1, file: !1, line: 3, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
