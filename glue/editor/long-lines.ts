import type { StringStream } from "@codemirror/language";

/** On a line of megabytes, a regular expression overflows the stack. */
const MOST_CHARACTERS = 10_000;

/** Leaves a line without colour if it is too long. */
export function skipLongLine(stream: StringStream): boolean {
  const isLong = stream.string.length > MOST_CHARACTERS;
  if (isLong) stream.skipToEnd();
  return isLong;
}
