/** A message, with what stands between backticks as code. It mirrors `prose` of crates/web/src/components/tokens.rs. */
export function prose(message: string): HTMLElement {
  const pieces = message.split("`");
  const isBalanced = pieces.length % 2 === 1;
  const code = (textContent: string) => Object.assign(document.createElement("code"), { textContent });
  const element = document.createElement("span");
  element.append(...(isBalanced ? pieces.map((piece, index) => (index % 2 === 0 ? piece : code(piece))) : [message]));
  return element;
}
