/** Answers each message, a string, with a string. A failure is reported to the page as the worker's error. */
export function serve(answer: (question: string) => Promise<string>): void {
  onmessage = ({ data }: MessageEvent<string>) => {
    answer(data).then((reply) => postMessage(reply), reportError);
  };
}
