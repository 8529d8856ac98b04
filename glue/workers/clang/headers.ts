// Clang comes with the C library's headers for wasm32. This is the one of them that spells out a pointer's width.

import type { Tree } from "@yowasp/clang";

const fast = (bits: number): string => `
typedef __INT_FAST${bits}_TYPE__ int_fast${bits}_t;
typedef __UINT_FAST${bits}_TYPE__ uint_fast${bits}_t;
#define UINT_FAST${bits}_MAX __UINT_FAST${bits}_MAX__
`;
const signed = (name: string): string => `
#define ${name}_MAX __${name}_MAX__
#define ${name}_MIN (-__${name}_MAX__ - 1)
`;
const unsigned = (name: string): string => `#define ${name}_MAX __${name}_MAX__\n`;

const STDINT = [
  ...[16, 32].map(fast),
  ...["INT_FAST16", "INT_FAST32", "INTPTR", "PTRDIFF"].map(signed),
  ...["UINTPTR", "SIZE"].map(unsigned),
];

export const HEADERS: Tree = { lp64: { bits: { "stdint.h": STDINT.join("") } } };
