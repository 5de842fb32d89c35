const SECOND = 1000;

/**
 * Calls back after a silence. Seconds count only while the page is visible and its own timer is
 * punctual, so that a frozen tab or an overloaded device is not taken for a hang.
 */
export class Watchdog {
  #bark;
  #timer = 0;

  /** @param {() => void} bark */
  constructor(bark) {
    this.#bark = bark;
  }

  /**
   * Start counting afresh.
   * @param {number} seconds
   */
  allow(seconds) {
    this.rest();
    let left = seconds;
    let last = performance.now();
    this.#timer = window.setInterval(() => {
      const now = performance.now();
      if (!document.hidden && now - last < 1.25 * SECOND) left -= 1;
      last = now;
      if (left > 0) return;
      this.rest();
      this.#bark();
    }, SECOND);
  }

  rest() {
    clearInterval(this.#timer);
  }
}
