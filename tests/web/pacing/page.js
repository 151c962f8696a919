// Runs in each page of a test, for `unhurried`. It begins just before the page's own modules, and so
// after Playwright has put its clock or its WebSocket in place.
document.addEventListener("readystatechange", () => (window.pacing ??= pacing()), { once: true });

function pacing() {
  /** Milliseconds for which a person pauses between two steps. */
  const PAUSE = 500;
  /** Their timers take something away or give up waiting, which a stalled test would miss. */
  const IMPATIENT = /notices\.js|teammates\.js|camera\.js|home\.js|tableOffers/;
  const LINGER = 20_000;

  const [set, clear, Socket] = [setTimeout, clearTimeout, WebSocket];
  const timers = new Map();
  const sockets = new Set();
  let happenings = 0;
  /** Whether time stands still, as between the halves of a double tap. */
  let still = false;

  window.setTimeout = (work, delay = 0, ...given) => {
    const caller = new Error().stack.split("\n")[2] ?? "";
    if (caller.includes("net/connection.js")) return set(work, delay, ...given);
    const run = () => {
      clearTimeout(id);
      happenings++;
      work(...given);
    };
    const extra = delay > PAUSE && IMPATIENT.test(caller) ? LINGER : 0;
    const id = set(() => (still && delay <= PAUSE) || run(), delay + extra);
    timers.set(id, { run, delay, toast: caller.includes("notices.js") });
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), clear(id));

  function runTimers(isDue) {
    const due = [...timers].filter(([, timer]) => isDue(timer));
    for (const [id, { run }] of due.sort(([, a], [, b]) => a.delay - b.delay))
      if (timers.has(id)) run();
  }

  window.WebSocket = class extends Socket {
    #waiting = [];

    constructor(...given) {
      super(...given);
      sockets.add(this);
      this.addEventListener("close", () => this.#end());
      this.addEventListener("message", (event) => {
        if (!event.data.includes('"id":"echo"')) return void happenings++;
        event.stopImmediatePropagation();
        this.#waiting.shift()?.();
      });
    }

    send(frame) {
      happenings++;
      super.send(frame);
    }

    close() {
      this.#end();
      super.close();
    }

    #end() {
      sockets.delete(this);
      for (const done of this.#waiting.splice(0)) done();
    }

    /** The server answers in order, so its refusal of this comes after all that it owes. */
    echo() {
      if (this.readyState !== Socket.OPEN) return void happenings++;
      super.send('{"id":"echo"}');
      return new Promise((done) => this.#waiting.push(done));
    }
  };

  // However long two taps really take, they are a double tap only while time stands still.
  let tapTime = 0;
  /** The end of a touch whose click is still to come. */
  let lifted;
  let dragged = false;
  addEventListener("touchstart", () => (dragged = false), { capture: true, passive: true });
  addEventListener("touchmove", () => (dragged = true), { capture: true, passive: true });
  addEventListener("touchend", (event) => (lifted = !dragged && event), { capture: true });
  addEventListener(
    "click",
    (event) => {
      lifted = undefined;
      if (event.pointerType !== "touch") return;
      if (!still) tapTime += PAUSE;
      Object.defineProperties(event, { timeStamp: { value: tapTime }, detail: { value: 1 } });
    },
    { capture: true },
  );
  // A tap on a disabled control makes no click.
  const tapping = () =>
    lifted && !lifted.defaultPrevented && performance.now() - lifted.timeStamp < 2000;

  const isLoading = () => document.querySelector("#screen > .entry.faint, .catalogue:empty");
  const moment = () => new Promise((done) => set(done, 10));

  /** Resolves once a frame is laid out, and the page's own observers have seen it. */
  function frame() {
    return new Promise((done) => {
      const observer = new IntersectionObserver(() => done(observer.disconnect()));
      observer.observe(document.documentElement);
    });
  }

  let paused;
  let pausesAt = () => false;

  function takeOver(playback) {
    const { wait } = playback;
    playback.takenOver = true;
    playback.wait = async (milliseconds) => {
      if (!pausesAt() || !playback.scaled(1)) return wait(Math.min(milliseconds, 1));
      await Promise.race([wait(10_000_000), new Promise((resume) => (paused = { resume }))]);
      paused = undefined;
    };
  }

  return {
    async rest({ pause = PAUSE, clearToasts = false }) {
      while (tapping()) await moment();
      if (still) tapTime += PAUSE;
      still = false;
      runTimers(({ delay, toast }) => !toast && delay <= pause);
      const isDue = ({ delay, toast }) => (toast ? clearToasts : delay <= PAUSE);
      for (let before; before !== happenings || isLoading() || [...timers.values()].some(isDue); ) {
        while (isLoading()) await moment();
        runTimers(isDue);
        before = happenings;
        await Promise.all([frame(), ...[...sockets].map((socket) => socket.echo())]);
      }
    },

    standStill() {
      tapTime += PAUSE;
      still = true;
    },

    async playUntil([selector, text]) {
      const { Playback } = await import(new URL("table/playback/playback.js", location.href));
      if (!Playback.takenOver) {
        const { play } = Playback.prototype;
        Playback.takenOver = true;
        Playback.prototype.play = function (next) {
          if (!this.takenOver) takeOver(this);
          play.call(this, next);
        };
      }
      pausesAt = () => !!selector && !!document.querySelector(selector)?.textContent.includes(text);
      paused?.resume();
      paused = undefined;
    },

    isPaused: () => !!paused,
  };
}
