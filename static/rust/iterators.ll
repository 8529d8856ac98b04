; ModuleID = '3oqp5hj0n6ziy066hubze2rdj'
source_filename = "3oqp5hj0n6ziy066hubze2rdj"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; iterators::count_above
; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read, inaccessiblemem: write) uwtable
define noundef range(i64 0, 2305843009213693952) i64 @_ZN9iterators11count_above17h59a6d1841a89be94E(ptr noalias noundef nonnull readonly align 4 captures(none) %samples.0, i64 noundef range(i64 0, 2305843009213693952) %samples.1, i32 noundef %0) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !7 {
start:
  %1 = icmp eq i64 %samples.1, 0, !dbg !12
  br i1 %1, label %"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E.exit", label %bb8.i.i, !dbg !52

bb8.i.i:
  %i.sroa.0.0.i.i = phi i64 [ %_27.i.i, %bb8.i.i ], [ 0, %start ], !dbg !53
  %acc.sroa.0.0.i.i = phi i64 [ %_4.0.i.i.i.i, %bb8.i.i ], [ 0, %start ], !dbg !55
  %_45.i.i = getelementptr inbounds nuw i32, ptr %samples.0, i64 %i.sroa.0.0.i.i, !dbg !56
  %sample.i.i.i.i.i = load i32, ptr %_45.i.i, align 4, !dbg !62, !alias.scope !73, !noalias !78, !noundef !11
  %_0.i.i.i.i.i = icmp sgt i32 %sample.i.i.i.i.i, %0, !dbg !88
  %_0.i.i.i.i = zext i1 %_0.i.i.i.i.i to i64, !dbg !90
  %_4.0.i.i.i.i = add i64 %acc.sroa.0.0.i.i, %_0.i.i.i.i, !dbg !91
  %_27.i.i = add nuw nsw i64 %i.sroa.0.0.i.i, 1, !dbg !95
  %_28.i.i = icmp eq i64 %_27.i.i, %samples.1, !dbg !101
  br i1 %_28.i.i, label %"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E.exit", label %bb8.i.i, !dbg !101

"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E.exit":
  %_0.sroa.0.0.i.i = phi i64 [ 0, %start ], [ %_4.0.i.i.i.i, %bb8.i.i ], !dbg !55
  %cond.i.i = icmp ule i64 %_0.sroa.0.0.i.i, %samples.1, !dbg !102
  tail call void @llvm.assume(i1 %cond.i.i), !dbg !107
  ret i64 %_0.sroa.0.0.i.i, !dbg !112
}

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #2

attributes #0 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read, inaccessiblemem: write) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.96.0 (ac68faa20 2026-05-25)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.96.0 (ac68faa20 2026-05-25))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "iterators.rs/@/3oqp5hj0n6ziy066hubze2rdj", directory: ".")
!7 = distinct !DISubprogram(name: "count_above", linkageName: "_ZN9iterators11count_above17h59a6d1841a89be94E", scope: !9, file: !8, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "iterators.rs", directory: ".", checksumkind: CSK_MD5, checksum: "0bcca29d432e44e33b6493052f75c4f0")
!9 = !DINamespace(name: "iterators", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 1717, column: 9, scope: !13, inlinedAt: !19)
!13 = distinct !DISubprogram(name: "eq<i32>", linkageName: "_ZN78_$LT$core..ptr..non_null..NonNull$LT$T$GT$$u20$as$u20$core..cmp..PartialEq$GT$2eq17h71ef91d7e6d244d2E", scope: !15, file: !14, line: 1716, type: !10, scopeLine: 1716, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!14 = !DIFile(filename: "library/core/src/ptr/non_null.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "84a86787d0c87de0d69993189aea0a0d")
!15 = !DINamespace(name: "{impl#15}", scope: !16)
!16 = !DINamespace(name: "non_null", scope: !17)
!17 = !DINamespace(name: "ptr", scope: !18)
!18 = !DINamespace(name: "core", scope: null)
!19 = distinct !DILocation(line: 44, column: 20, scope: !20, inlinedAt: !27)
!20 = distinct !DILexicalBlock(scope: !22, file: !21, line: 33, column: 13)
!21 = !DIFile(filename: "library/core/src/slice/iter/macros.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "87d1f0c2746f51593d75ddf4c9271f14")
!22 = distinct !DILexicalBlock(scope: !23, file: !21, line: 25, column: 86)
!23 = distinct !DISubprogram(name: "fold<i32, usize, core::iter::adapters::map::map_fold::{closure_env#0}<&i32, usize, usize, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>, core::iter::traits::accum::{impl#48}::sum::{closure_env#0}<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>>>>", linkageName: "_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h8b8bfae772e4d09bE", scope: !24, file: !21, line: 259, type: !10, scopeLine: 259, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!24 = !DINamespace(name: "{impl#171}", scope: !25)
!25 = !DINamespace(name: "iter", scope: !26)
!26 = !DINamespace(name: "slice", scope: !18)
!27 = distinct !DILocation(line: 128, column: 19, scope: !28, inlinedAt: !34)
!28 = distinct !DISubprogram(name: "fold<usize, core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>, usize, core::iter::traits::accum::{impl#48}::sum::{closure_env#0}<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>>>", linkageName: "_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h33d7e1192c0e2d04E", scope: !30, file: !29, line: 124, type: !10, scopeLine: 124, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!29 = !DIFile(filename: "library/core/src/iter/adapters/map.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "5ce513be6246907d9f12b589637a5bf6")
!30 = !DINamespace(name: "{impl#2}", scope: !31)
!31 = !DINamespace(name: "map", scope: !32)
!32 = !DINamespace(name: "adapters", scope: !33)
!33 = !DINamespace(name: "iter", scope: !18)
!34 = distinct !DILocation(line: 52, column: 22, scope: !35, inlinedAt: !40)
!35 = distinct !DISubprogram(name: "sum<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>>", linkageName: "_ZN56_$LT$usize$u20$as$u20$core..iter..traits..accum..Sum$GT$3sum17hdbf8500799427631E", scope: !37, file: !36, line: 51, type: !10, scopeLine: 51, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!36 = !DIFile(filename: "library/core/src/iter/traits/accum.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "feb1ff9fb1952daa0ee55a4414e2f66e")
!37 = !DINamespace(name: "{impl#48}", scope: !38)
!38 = !DINamespace(name: "accum", scope: !39)
!39 = !DINamespace(name: "traits", scope: !33)
!40 = distinct !DILocation(line: 3676, column: 9, scope: !41, inlinedAt: !45)
!41 = distinct !DISubprogram(name: "sum<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>, usize>", linkageName: "_ZN4core4iter6traits8iterator8Iterator3sum17h4424b609433d18a2E", scope: !43, file: !42, line: 3671, type: !10, scopeLine: 3671, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!42 = !DIFile(filename: "library/core/src/iter/traits/iterator.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "f4b9c513c514813caba0d66b018b98e1")
!43 = !DINamespace(name: "Iterator", scope: !44)
!44 = !DINamespace(name: "iterator", scope: !39)
!45 = distinct !DILocation(line: 142, column: 61, scope: !46, inlinedAt: !51)
!46 = distinct !DILexicalBlock(scope: !48, file: !47, line: 141, column: 9)
!47 = !DIFile(filename: "library/core/src/iter/adapters/filter.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "0fe38b0a028a2625f3dab8491b9d0983")
!48 = distinct !DISubprogram(name: "count<core::slice::iter::Iter<i32>, iterators::count_above::{closure_env#0}>", linkageName: "_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E", scope: !49, file: !47, line: 135, type: !10, scopeLine: 135, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!49 = !DINamespace(name: "{impl#3}", scope: !50)
!50 = !DINamespace(name: "filter", scope: !32)
!51 = distinct !DILocation(line: 2, column: 54, scope: !7)
!52 = !DILocation(line: 25, column: 86, scope: !22, inlinedAt: !27)
!53 = !DILocation(line: 0, scope: !54, inlinedAt: !27)
!54 = distinct !DILexicalBlock(scope: !23, file: !21, line: 273, column: 17)
!55 = !DILocation(line: 0, scope: !23, inlinedAt: !27)
!56 = !DILocation(line: 659, column: 28, scope: !57, inlinedAt: !59)
!57 = distinct !DISubprogram(name: "add<i32>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$3add17h370d42daf0325d49E", scope: !58, file: !14, line: 651, type: !10, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!58 = !DINamespace(name: "NonNull", scope: !16)
!59 = distinct !DILocation(line: 279, column: 67, scope: !60, inlinedAt: !27)
!60 = distinct !DILexicalBlock(scope: !61, file: !21, line: 275, column: 17)
!61 = distinct !DILexicalBlock(scope: !54, file: !21, line: 274, column: 17)
!62 = !DILocation(line: 2, column: 30, scope: !63, inlinedAt: !65)
!63 = distinct !DISubprogram(name: "{closure#0}", linkageName: "_ZN9iterators11count_above28_$u7b$$u7b$closure$u7d$$u7d$17h46fedf6a0ac2fd31E", scope: !64, file: !8, line: 2, type: !10, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!64 = !DINamespace(name: "count_above", scope: !9)
!65 = distinct !DILocation(line: 138, column: 22, scope: !66, inlinedAt: !69)
!66 = distinct !DISubprogram(name: "{closure#0}<&i32, iterators::count_above::{closure_env#0}>", linkageName: "_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h9d346e5b29ff7f43E", scope: !67, file: !47, line: 138, type: !10, scopeLine: 138, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!67 = !DINamespace(name: "to_usize", scope: !68)
!68 = !DINamespace(name: "count", scope: !49)
!69 = distinct !DILocation(line: 88, column: 28, scope: !70, inlinedAt: !72)
!70 = distinct !DISubprogram(name: "{closure#0}<&i32, usize, usize, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>, core::iter::traits::accum::{impl#48}::sum::{closure_env#0}<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>>>", linkageName: "_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17he33b1188cdf595c7E", scope: !71, file: !29, line: 88, type: !10, scopeLine: 88, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!71 = !DINamespace(name: "map_fold", scope: !31)
!72 = distinct !DILocation(line: 279, column: 27, scope: !60, inlinedAt: !27)
!73 = !{!74, !76}
!74 = distinct !{!74, !75, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h9d346e5b29ff7f43E: argument 1"}
!75 = distinct !{!75, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h9d346e5b29ff7f43E"}
!76 = distinct !{!76, !77, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17he33b1188cdf595c7E: %elt"}
!77 = distinct !{!77, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17he33b1188cdf595c7E"}
!78 = !{!79, !81, !82, !83, !84, !86}
!79 = distinct !{!79, !80, !"_ZN9iterators11count_above28_$u7b$$u7b$closure$u7d$$u7d$17h46fedf6a0ac2fd31E: %_1"}
!80 = distinct !{!80, !"_ZN9iterators11count_above28_$u7b$$u7b$closure$u7d$$u7d$17h46fedf6a0ac2fd31E"}
!81 = distinct !{!81, !80, !"_ZN9iterators11count_above28_$u7b$$u7b$closure$u7d$$u7d$17h46fedf6a0ac2fd31E: %_2"}
!82 = distinct !{!82, !75, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h9d346e5b29ff7f43E: %_1"}
!83 = distinct !{!83, !77, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17he33b1188cdf595c7E: %_1"}
!84 = distinct !{!84, !85, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h8b8bfae772e4d09bE: argument 0"}
!85 = distinct !{!85, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h8b8bfae772e4d09bE"}
!86 = distinct !{!86, !87, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E: %self"}
!87 = distinct !{!87, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17he6a46740dde005f1E"}
!88 = !DILocation(line: 2, column: 38, scope: !89, inlinedAt: !65)
!89 = distinct !DILexicalBlock(scope: !63, file: !8, line: 2, column: 38)
!90 = !DILocation(line: 138, column: 22, scope: !66, inlinedAt: !69)
!91 = !DILocation(line: 55, column: 28, scope: !92, inlinedAt: !94)
!92 = distinct !DISubprogram(name: "{closure#0}<core::iter::adapters::map::Map<core::slice::iter::Iter<i32>, core::iter::adapters::filter::{impl#3}::count::to_usize::{closure_env#0}<&i32, iterators::count_above::{closure_env#0}>>>", linkageName: "_ZN56_$LT$usize$u20$as$u20$core..iter..traits..accum..Sum$GT$3sum28_$u7b$$u7b$closure$u7d$$u7d$17h281053e67d7142eaE", scope: !93, file: !36, line: 55, type: !10, scopeLine: 55, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!93 = !DINamespace(name: "sum", scope: !37)
!94 = distinct !DILocation(line: 88, column: 21, scope: !70, inlinedAt: !72)
!95 = !DILocation(line: 898, column: 17, scope: !96, inlinedAt: !100)
!96 = distinct !DISubprogram(name: "unchecked_add", linkageName: "_RNvMs9_NtCs27Vx93FoQ6z_4core3numj13unchecked_add", scope: !98, file: !97, line: 886, type: !10, scopeLine: 886, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!97 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "5fc7d5e74eb0c3c3b6eb5c642b7e095f")
!98 = !DINamespace(name: "{impl#11}", scope: !99)
!99 = !DINamespace(name: "num", scope: !18)
!100 = distinct !DILocation(line: 283, column: 36, scope: !60, inlinedAt: !27)
!101 = !DILocation(line: 284, column: 24, scope: !60, inlinedAt: !27)
!102 = !DILocation(line: 251, column: 48, scope: !103, inlinedAt: !105)
!103 = distinct !DISubprogram(name: "assume_count_le_upper_bound<core::slice::iter::Iter<i32>>", linkageName: "_ZN67_$LT$I$u20$as$u20$core..iter..adapters..filter..SpecAssumeCount$GT$27assume_count_le_upper_bound17hfd6d4dd385901e66E", scope: !104, file: !47, line: 249, type: !10, scopeLine: 249, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!104 = !DINamespace(name: "{impl#10}", scope: !50)
!105 = distinct !DILocation(line: 145, column: 13, scope: !106, inlinedAt: !51)
!106 = distinct !DILexicalBlock(scope: !46, file: !47, line: 142, column: 9)
!107 = !DILocation(line: 210, column: 9, scope: !108, inlinedAt: !111)
!108 = distinct !DISubprogram(name: "assert_unchecked", linkageName: "_RNvNtCs27Vx93FoQ6z_4core4hint16assert_unchecked", scope: !110, file: !109, line: 202, type: !10, scopeLine: 202, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!109 = !DIFile(filename: "library/core/src/hint.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "3bdbac5c7616d584a36b114744411911")
!110 = !DINamespace(name: "hint", scope: !18)
!111 = distinct !DILocation(line: 251, column: 18, scope: !103, inlinedAt: !105)
!112 = !DILocation(line: 3, column: 2, scope: !7)
