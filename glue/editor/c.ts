// Highlighting for C and C++. CodeMirror's own grammar for them would be a large part of the first load.

import { StreamLanguage } from "@codemirror/language";
import { skipLongLine } from "./long-lines";

const KEYWORD = /^(if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|template|using|namespace)$/;
const TYPE = /^(void|char|short|int|long|float|double|signed|unsigned|bool|auto|struct|union|enum|class|\w+_t)$/;
const QUALIFIER = /^(const|constexpr|volatile|(__)?restrict(__)?|static|extern|inline|typedef|typename)$/;

export const c = StreamLanguage.define<{ isInComment: boolean }>({
  name: "c",
  startState: () => ({ isInComment: false }),
  languageData: { commentTokens: { line: "//" } },
  token(stream, state) {
    if (skipLongLine(stream)) return null;
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^#.*/)) return "meta";
    if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*')/)) return "string";
    if (stream.match(/^\.?\d[\w.']*/)) return "number";
    if (!stream.match(/^\w+/)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (KEYWORD.test(word)) return "keyword";
    if (TYPE.test(word)) return "typeName";
    return QUALIFIER.test(word) ? "meta" : "variableName";
  },
});
