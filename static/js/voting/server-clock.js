/**
 * The server's time, as it last told it and with what has passed here since. However wrong a device's own clock is,
 * a verdict is thus stamped later than everything that the server had when the voter last heard from it.
 */
export class ServerClock {
  /** @type {number | undefined} */
  #ahead;
  #latest = 0;

  /** @param {number} now milliseconds since 1970, by the server's clock */
  set(now) {
    this.#ahead = now - Date.now();
    this.#latest = Math.max(this.#latest, now);
  }

  /**
   * The time now. Each stamp is later than the one before, even if the device's clock is put back.
   * @returns {number | undefined} nothing until the clock has been set
   */
  stamp() {
    const now = this.convert(Date.now());
    return now && (this.#latest = Math.max(now, this.#latest + 1));
  }

  /**
   * @param {number} moment by this device's clock
   * @returns {number | undefined}
   */
  convert(moment) {
    return this.#ahead === undefined ? undefined : moment + this.#ahead;
  }
}
