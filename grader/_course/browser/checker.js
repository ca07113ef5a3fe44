// Puts requests to the worker, one at a time, and replaces a worker that is stuck, unwanted or broken.
// The worker remembers nothing that matters, so replacing it loses nothing.

const STUCK_SECONDS = 8; // without a word from a running game, beyond its own limit
const MOST_RESTARTS = 4;
const LONGEST_WAIT = 60; // seconds, for an answer that nobody wants any more

class Checker {
  constructor(settings) {
    this.settings = settings;
    this.queue = Promise.resolve();
    this.start();
  }

  start() {
    this.worker?.terminate();
    const code = btoa(document.getElementById("worker").textContent);
    const scripts = [...document.querySelectorAll("script[data-file]")];
    const files = Object.fromEntries(scripts.map((script) => [script.dataset.file, script.textContent]));
    const began = performance.now();
    this.worker = new Worker(`data:text/javascript;base64,${code}`, { type: "module" });
    this.worker.onerror = () => this.listener?.({ failure: "it could not start" });
    this.worker.onmessage = ({ data }) => this.listener?.(data);
    this.started = new Promise((resolve) => {
      this.listener = (message) => {
        this.secondsToStart = (performance.now() - began) / 1000;
        resolve(message);
      };
    });
    this.worker.postMessage({ files, settings: this.settings });
  }

  // Gives the worker's reply. Throws if the checker fails, or if `signal` is aborted.
  // Until then, `onNews` hears of the { games } played, and of the { first } mistake that is seen.
  async ask(action, values, signal, onNews) {
    const turn = this.queue.then(() => this.askUntilAnswered({ action, values, stuckAt: [] }, signal, onNews));
    this.queue = turn.catch(() => {});
    const reply = await turn;
    signal.throwIfAborted();
    return reply;
  }

  async askUntilAnswered(request, signal, onNews) {
    let hasFailed = false;
    while (request.stuckAt.length <= MOST_RESTARTS) {
      const start = await this.started;
      signal.throwIfAborted();
      const outcome = start.failure ? start : await this.askOnce(request, signal, onNews);
      if (outcome.reply) return outcome.reply;
      this.start();
      signal.throwIfAborted();
      if (outcome.stuck) request.stuckAt.push(outcome.stuck); // no signal can stop that game, so it is not played again
      else if (hasFailed) throw new Error(outcome.failure);
      else hasFailed = true;
    }
    return { error: "Your program keeps getting stuck, so it could not be checked. Look for a loop that never ends." };
  }

  askOnce(request, signal, onNews) {
    return new Promise((resolve) => {
      let at = null;
      let quiet = 0;
      let unwanted = 0;
      // A busy worker cannot be interrupted. Letting it finish is quicker than a new one, up to a point.
      const patience = Math.min(this.secondsToStart, LONGEST_WAIT);
      // Ticks are counted, not the clock, so that a closed laptop is not taken for a stuck game.
      const watch = setInterval(() => {
        if (signal.aborted && ++unwanted > patience) finish({});
        else if (at && ++quiet > STUCK_SECONDS + this.settings.seconds) finish({ stuck: at });
      }, 1000);
      const finish = (outcome) => {
        clearInterval(watch);
        this.listener = null;
        resolve(outcome);
      };
      this.listener = (message) => {
        quiet = 0;
        at = message.at ?? null;
        if ((message.games || message.first) && !signal.aborted) onNews?.(message);
        if (message.reply || message.failure) finish(message);
      };
      this.worker.postMessage(request);
    });
  }
}
