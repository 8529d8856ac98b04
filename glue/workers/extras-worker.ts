import start, { answer } from "./extras.js";

const started = start();

// A failure reaches the page as the worker's error.
onmessage = ({ data }: MessageEvent<Uint8Array>) => {
  started
    .then(() => answer(data))
    .then((reply) => postMessage(reply, [reply.buffer]), reportError);
};
