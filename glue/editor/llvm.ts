// Highlighting for LLVM IR.

import { StreamLanguage } from "@codemirror/language";
import { skipLongLine } from "./long-lines";

const TYPE = /^(i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|label|metadata|token|vscale|x)$/;
const CONSTANT = /^(true|false|null|undef|poison|zeroinitializer|splat)$/;

export const llvm = StreamLanguage.define<{ hasOpcode: boolean }>({
  name: "llvm",
  startState: () => ({ hasOpcode: false }),
  languageData: { commentTokens: { line: ";" } },
  token(stream, state) {
    if (stream.sol()) state.hasOpcode = false;
    if (skipLongLine(stream)) return null;
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(/^[%@]("[^"]*"|[-\w$.]+)/)) return "variableName";
    if (stream.match(/^[!#][-\w$.]*/)) return "meta";
    if (!state.hasOpcode && stream.match(/^("[^"]*"|[-\w$.]+):/)) return "labelName";
    if (stream.match(/^c?"[^"]*"?/)) return "string";
    if (stream.match(/^-?(0x[\dA-Za-z]+|\d+(\.\d*)?(e[-+]?\d+)?)/)) return "number";
    if (!stream.match(/^[\w.]+/)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (TYPE.test(word)) return "typeName";
    if (CONSTANT.test(word)) return "number";
    // The first word of a line says what it is; the others are flags and attributes.
    if (state.hasOpcode) return "meta";
    state.hasOpcode = word !== "tail";
    return "keyword";
  },
});
