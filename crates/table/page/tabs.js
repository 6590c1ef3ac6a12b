// This tab's share of the browser's connections. A browser allows six to one server, and each stream holds one for
// good. So only the tabs that were used last keep a stream, and the others look at their table now and then.

const MOST_STREAMS = 3;

/** It fires `change` when its line should be made afresh. */
export class Tab extends EventTarget {
  #id = Math.random();
  #channel = new BroadcastChannel("zugzwang.tabs");
  /** The tabs that have a table open, and were used since this one was. */
  #newer = new Set();

  /** @param {AbortSignal} signal Aborts when this tab has no more use for a stream. */
  constructor(signal) {
    super();
    this.#channel.onmessage = ({ data }) => {
      const mayStream = this.mayStream;
      if (data.isOpen) this.#newer.add(data.id);
      else this.#newer.delete(data.id);
      if (this.mayStream !== mayStream) this.dispatchEvent(new Event("change"));
    };
    // The line of a phone that has slept, or changed networks, is dead without knowing it.
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    for (const use of ["pointerdown", "keydown"])
      addEventListener(use, () => this.mayStream || this.#wake(), { signal });
    addEventListener("pagehide", () => this.#tell(false), { signal });
    signal.addEventListener("abort", () => {
      this.#tell(false);
      this.#channel.close();
    });
    this.#tell(true);
  }

  /** @returns {boolean} */
  get mayStream() {
    return this.#newer.size < MOST_STREAMS;
  }

  #wake() {
    this.#newer.clear();
    this.#tell(true);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} isOpen */
  #tell(isOpen) {
    this.#channel.postMessage({ id: this.#id, isOpen });
  }
}
