// Drives WebKitGTK over WebDriver. Playwright drives only a WebKit of its own making, which no distribution has.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, onPath } from "./harness.js";

/** The first answer of `ask` that is not falsy. */
async function poll(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`waited in vain for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs a program until the test ends. */
function start(context, program, flags, env = {}) {
  const child = spawn(onPath(program), flags, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => child.kill());
  return child;
}

/** WebKitGTK has no headless mode. The browser ends when its display does. */
async function startDisplay(context) {
  const server = start(context, "Xvfb", ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]);
  const [number] = await once(server.stdout, "data", { signal: AbortSignal.timeout(PATIENCE_MS) });
  return `:${String(number).trim()}`;
}

/** A window that lasts as long as the test. */
export async function launchWebKit(context) {
  const port = await freePort();
  const DISPLAY = await startDisplay(context);
  start(context, process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", [`--port=${port}`], { DISPLAY, GDK_BACKEND: "x11" }).stdout.resume();
  await poll("WebKit's driver", () => fetch(`http://127.0.0.1:${port}/status`).catch(() => false));

  const post = async (path, body) => {
    const request = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request).catch((cause) => {
      throw new Error(`${path} had no answer`, { cause });
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await post("/session", { capabilities: {} });
  const command = (path, body = {}) => post(`/session/${sessionId}/${path}`, body);

  const evaluate = (body, ...args) => command("execute/sync", { script: `return (${body})(...arguments)`, args });
  const find = async (selector) => Object.values(await command("element", { using: "css selector", value: selector }))[0];
  const strokes = (key) => [{ type: "keyDown", value: key }, { type: "keyUp", value: key }];
  return {
    evaluate,
    waitFor: (body, ...args) => poll(body, () => evaluate(body, ...args)),
    visit: (url) => command("url", { url }),
    reload: () => command("refresh"),
    click: async (selector) => command(`element/${await find(selector)}/click`),
    type: (keys) => command("actions", { actions: [{ type: "key", id: "keyboard", actions: [...keys].flatMap(strokes) }] }),
  };
}
