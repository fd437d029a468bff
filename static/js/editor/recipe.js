// What the editor edits. docs/reference/formats.md says what each key means.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, width and height */
/** @typedef {{ radius: number, points: Point[] }} Spot */
/** @typedef {typeof PLAIN_TONES} Tones */
/**
 * @typedef {Tones & {
 *   kind: string, turns: number, mirror: boolean, straighten: number, crop: Box | null,
 *   base: number[] | null, neutral: number[] | null, spots: Spot[], infrared: boolean,
 * }} Recipe
 */

export const PLAIN_TONES = {
  exposure: 0,
  contrast: 0,
  warmth: 0,
  tint: 0,
  saturation: 0,
  shadows: 0,
  highlights: 0,
  black_point: 0,
  white_point: 1,
};

/** @type {(recipe: Recipe) => Recipe} The same cut, as the darkroom would develop it unaided. */
export const untouched = (recipe) => ({ ...recipe, ...PLAIN_TONES, base: null, neutral: null, spots: [] });

/** @param {Recipe} recipe @returns The part that only the server can apply. A negative is measured within its cut. */
export function forTheServer({ kind, base, neutral, spots, infrared, crop, straighten }) {
  return { kind, neutral, spots, infrared, ...(kind !== "positive" && { base, crop, straighten }) };
}
