// Highlighting for C, C++ and Rust. CodeMirror's own grammars for them would be a large part of the first load.

import { StreamLanguage } from "@codemirror/language";
import { skipLongLine } from "./long-lines";

interface Words {
  keyword: RegExp;
  type: RegExp;
  qualifier: RegExp;
}

export const c = likeC("c", {
  keyword: /^(if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|template|using|namespace)$/,
  type: /^(void|char|short|int|long|float|double|signed|unsigned|bool|auto|__auto_type|struct|union|enum|class|\w+_t)$/,
  qualifier: /^(const|constexpr|volatile|(__)?restrict(__)?|static|extern|inline|typedef|typename)$/,
});

export const rust = likeC("rust", {
  keyword: /^(if|else|for|in|while|loop|match|break|continue|return|fn|let|as|use|impl|where)$/,
  type: /^([iuf](8|16|32|64|128|size)|bool|char|str|struct|enum|Self)$/,
  qualifier: /^(pub|mut|const|static|unsafe|extern)$/,
});

function likeC(name: string, words: Words): StreamLanguage<{ isInComment: boolean }> {
  return StreamLanguage.define<{ isInComment: boolean }>({
    name,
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
      if (stream.match(/^#(!?\[[^\]]*\]|.*)/)) return "meta";
      if (stream.match(/^("(\\.|[^"\\])*"?|'(\\[^']+|\\'|[^'\\])')/)) return "string";
      if (stream.match(/^\.?\d(\w|'|\.(?!\.))*/)) return "number";
      if (stream.match("..")) return null;
      if (!stream.match(/^\w+/)) {
        stream.next();
        return null;
      }
      const word = stream.current();
      if (words.keyword.test(word)) return "keyword";
      if (words.type.test(word)) return "typeName";
      return words.qualifier.test(word) ? "meta" : "variableName";
    },
  });
}
