// The pictures that a light table holds. The hand is dealt afresh with every vote, so it has those that most need one.
// The reserve may be an hour old, and is used only when no more can be dealt.

const RESERVE = 50;
const REFILL_AFTER = 10; // pictures into the hand, each of which may have come out of the reserve

/**
 * @typedef {{ id: string, code: string, shape: number, shows?: string, urls: { medium: string, large: string } }} Dealt
 * @typedef {Dealt & { src: string }} Picture with the one rendition that is fetched ahead
 * @typedef {{ next: Dealt[], reserve?: Dealt[], gone: string[], standing: Record<string, unknown> }} Reply
 */

/**
 * @param {Dealt} dealt
 * @returns {Picture}
 */
export const inMedium = (dealt) => ({ ...dealt, src: dealt.urls.medium });

/** @param {Dealt[]} pictures */
const idsOf = (pictures) => pictures.map(({ id }) => id);

/**
 * @template {Dealt} T
 * @param {T[]} pictures
 * @param {string[]} ids
 */
const without = (pictures, ids) => pictures.filter(({ id }) => !ids.includes(id));

export class Stock {
  #sinceRefill = REFILL_AFTER;

  /**
   * @param {Picture[]} hand the picture on the table, then those that follow
   * @param {Dealt[]} reserve
   */
  constructor(hand, reserve) {
    this.hand = hand;
    this.reserve = without(reserve, idsOf(hand)).slice(0, RESERVE).map(inMedium);
  }

  /**
   * What to ask of the server besides. Mostly nothing, so that a vote stays cheap.
   * @param {number} votesLeft beyond which a reserve would waste the voter's data
   */
  wishes(votesLeft) {
    if (this.#sinceRefill < REFILL_AFTER) return {};
    const reserve = idsOf(this.reserve);
    return { reserve, asking: reserve, wanted_reserve: Math.min(RESERVE, votesLeft) };
  }

  /**
   * @param {Reply} reply
   * @param {string[]} judged the pictures whose verdicts the server has not had yet
   * @param {(dealt: Dealt) => string} renditionOf
   */
  take({ next, reserve, gone, standing }, judged, renditionOf) {
    const fresh = without(next, [...idsOf(this.hand), ...judged]).map((dealt) => ({ ...dealt, src: renditionOf(dealt) }));
    this.hand = [...without(this.hand, gone), ...fresh];
    const needless = [...idsOf(this.hand), ...judged, ...gone, ...Object.keys(standing)];
    this.reserve = without([...this.reserve, ...(reserve ?? []).map(inMedium)], needless);
    this.#sinceRefill = (reserve ? 0 : this.#sinceRefill) + fresh.length;
  }

  /** @param {Picture} picture */
  putOnTheTable(picture) {
    this.drop([picture.id]);
    this.hand.unshift(picture);
  }

  /** @param {string[]} ids */
  drop(ids) {
    this.hand = without(this.hand, ids);
    this.reserve = without(this.reserve, ids);
  }

  /** @param {(picture: Picture) => unknown} isLoaded */
  fallBack(isLoaded) {
    const picture = [...this.hand, ...this.reserve].find(isLoaded);
    if (!picture) return;
    this.#sinceRefill += 1;
    this.putOnTheTable(picture);
  }
}
