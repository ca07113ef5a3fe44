// Talks to `grader review`, one request at a time, so that answers come in the order of the teacher's actions.

const NOT_RUNNING = `This page has lost \`grader review\`. Start it again with --port ${location.port}, and open its new address in this tab. What you typed is kept.`;

let queue = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;
export const isLastInQueue = () => waiting === 1;

// Runs `task` once those before it have ended. Its failure does not stop those after it.
export function inTurn(task) {
  waiting++;
  const done = queue.then(task).finally(() => waiting--);
  queue = done.catch(() => {});
  return done;
}

export async function whenIdle() {
  while (isBusy()) await queue;
}

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(NOT_RUNNING);
  });
  if (response.status === 403) throw new Error(NOT_RUNNING); // it has been started again, with a new secret
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function post(url, body) {
  const headers = { "Content-Type": "application/json" };
  return (await ask(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export async function fetchStamp() {
  return (await ask("stamp.txt")).text();
}

export async function fetchThisPage() {
  return new DOMParser().parseFromString(await (await ask(location.href)).text(), "text/html");
}
