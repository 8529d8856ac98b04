/** Copies a text that may take long to come, on the strength of the click that has just happened. */
export async function copyPromised(text: Promise<string>): Promise<void> {
  try {
    const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    // Where a promise is not taken, or was not waited for, the text itself may still be.
    await navigator.clipboard.writeText(await text);
  }
}
