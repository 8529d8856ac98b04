import type { StringStream } from "@codemirror/language";

/** On a line of megabytes, a regular expression overflows the stack. */
const MAX_CHARACTERS = 10_000;

/** Leaves a line without colour if it is too long. */
export function skipLongLine(stream: StringStream): boolean {
  const isLong = stream.string.length > MAX_CHARACTERS;
  if (isLong) stream.skipToEnd();
  return isLong;
}
