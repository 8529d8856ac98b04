; ModuleID = '6mqlkimog7h4qmq9kd166db8f'
source_filename = "6mqlkimog7h4qmq9kd166db8f"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_65a14ec150f748e9d7cf89b57dbf7d40 = private unnamed_addr constant [16 x i8] c"bounds-check.rs\00", align 1
@alloc_b15850a6db042a0a018f3fc96904a1aa = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_65a14ec150f748e9d7cf89b57dbf7d40, [16 x i8] c"\0F\00\00\00\00\00\00\00\03\00\00\00\15\00\00\00" }>, align 8

; bounds_check::saxpy
; Function Attrs: nonlazybind uwtable
define void @_ZN12bounds_check5saxpy17h3aac591d205258ceE(ptr noalias noundef nonnull align 4 captures(none) %y.0, i64 noundef range(i64 0, 2305843009213693952) %y.1, ptr noalias noundef nonnull readonly align 4 captures(none) %x.0, i64 noundef range(i64 0, 2305843009213693952) %x.1, float noundef %a) unnamed_addr #0 !dbg !7 {
start:
  %_0.i.i.i7.not = icmp eq i64 %y.1, 0, !dbg !12
  br i1 %_0.i.i.i7.not, label %bb6, label %bb5, !dbg !30

bb5:
  %iter.sroa.0.08 = phi i64 [ %_0.i1.i.i, %bb8 ], [ 0, %start ]
  %exitcond.not = icmp eq i64 %iter.sroa.0.08, %x.1, !dbg !31
  br i1 %exitcond.not, label %panic, label %bb8, !dbg !31

bb6:
  ret void, !dbg !33

panic:
  tail call void @_RNvNtCs27Vx93FoQ6z_4core9panicking18panic_bounds_check(i64 noundef %x.1, i64 noundef %x.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_b15850a6db042a0a018f3fc96904a1aa) #2, !dbg !31
  unreachable, !dbg !31

bb8:
  %_0.i1.i.i = add nuw nsw i64 %iter.sroa.0.08, 1, !dbg !34
  %0 = getelementptr inbounds nuw float, ptr %x.0, i64 %iter.sroa.0.08, !dbg !31
  %_13 = load float, ptr %0, align 4, !dbg !31, !noundef !11
  %_12 = fmul float %a, %_13, !dbg !44
  %1 = getelementptr inbounds nuw float, ptr %y.0, i64 %iter.sroa.0.08, !dbg !45
  %2 = load float, ptr %1, align 4, !dbg !45, !noundef !11
  %3 = fadd float %2, %_12, !dbg !45
  store float %3, ptr %1, align 4, !dbg !45
  %exitcond10.not = icmp eq i64 %_0.i1.i.i, %y.1, !dbg !12
  br i1 %exitcond10.not, label %bb6, label %bb5, !dbg !30
}

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCs27Vx93FoQ6z_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { noinline noreturn }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.96.0 (ac68faa20 2026-05-25)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.96.0 (ac68faa20 2026-05-25))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "bounds-check.rs/@/6mqlkimog7h4qmq9kd166db8f", directory: ".")
!7 = distinct !DISubprogram(name: "saxpy", linkageName: "_ZN12bounds_check5saxpy17h3aac591d205258ceE", scope: !9, file: !8, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "bounds-check.rs", directory: ".", checksumkind: CSK_MD5, checksum: "43d3f4af9904a6ab9ccca654cfaf6f55")
!9 = !DINamespace(name: "bounds_check", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 1915, column: 50, scope: !13, inlinedAt: !19)
!13 = distinct !DISubprogram(name: "lt", linkageName: "_RNvXsU_NtNtCs27Vx93FoQ6z_4core3cmp5implsjNtB7_10PartialOrd2lt", scope: !15, file: !14, line: 1915, type: !10, scopeLine: 1915, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!14 = !DIFile(filename: "library/core/src/cmp.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "736a93835c8eb09f7e6c373983e20e04")
!15 = !DINamespace(name: "{impl#58}", scope: !16)
!16 = !DINamespace(name: "impls", scope: !17)
!17 = !DINamespace(name: "cmp", scope: !18)
!18 = !DINamespace(name: "core", scope: null)
!19 = distinct !DILocation(line: 900, column: 12, scope: !20, inlinedAt: !25)
!20 = distinct !DISubprogram(name: "spec_next<usize>", linkageName: "_ZN89_$LT$core..ops..range..Range$LT$T$GT$$u20$as$u20$core..iter..range..RangeIteratorImpl$GT$9spec_next17hd7cd0eedf6098ee0E", scope: !22, file: !21, line: 899, type: !10, scopeLine: 899, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!21 = !DIFile(filename: "library/core/src/iter/range.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "8a1edc6f95cc68d16f4520681467edec")
!22 = !DINamespace(name: "{impl#5}", scope: !23)
!23 = !DINamespace(name: "range", scope: !24)
!24 = !DINamespace(name: "iter", scope: !18)
!25 = distinct !DILocation(line: 985, column: 14, scope: !26, inlinedAt: !28)
!26 = distinct !DISubprogram(name: "next<usize>", linkageName: "_ZN4core4iter5range101_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..Range$LT$A$GT$$GT$4next17h311f878f70f2cfc6E", scope: !27, file: !21, line: 984, type: !10, scopeLine: 984, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!27 = !DINamespace(name: "{impl#6}", scope: !23)
!28 = distinct !DILocation(line: 2, column: 14, scope: !29)
!29 = distinct !DILexicalBlock(scope: !7, file: !8, line: 2, column: 5)
!30 = !DILocation(line: 900, column: 12, scope: !20, inlinedAt: !25)
!31 = !DILocation(line: 3, column: 21, scope: !32)
!32 = distinct !DILexicalBlock(scope: !29, file: !8, line: 2, column: 5)
!33 = !DILocation(line: 5, column: 2, scope: !7)
!34 = !DILocation(line: 898, column: 17, scope: !35, inlinedAt: !39)
!35 = distinct !DISubprogram(name: "unchecked_add", linkageName: "_RNvMs9_NtCs27Vx93FoQ6z_4core3numj13unchecked_add", scope: !37, file: !36, line: 886, type: !10, scopeLine: 886, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!36 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "5fc7d5e74eb0c3c3b6eb5c642b7e095f")
!37 = !DINamespace(name: "{impl#11}", scope: !38)
!38 = !DINamespace(name: "num", scope: !18)
!39 = distinct !DILocation(line: 215, column: 28, scope: !40, inlinedAt: !42)
!40 = distinct !DISubprogram(name: "forward_unchecked", linkageName: "_RNvXsL_NtNtCs27Vx93FoQ6z_4core4iter5rangejNtB5_4Step17forward_unchecked", scope: !41, file: !21, line: 213, type: !10, scopeLine: 213, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!41 = !DINamespace(name: "{impl#49}", scope: !23)
!42 = distinct !DILocation(line: 903, column: 35, scope: !43, inlinedAt: !25)
!43 = distinct !DILexicalBlock(scope: !20, file: !21, line: 901, column: 13)
!44 = !DILocation(line: 3, column: 17, scope: !32)
!45 = !DILocation(line: 3, column: 9, scope: !32)
