// The sums of darkroom/tones.py. A test holds the two together.

/** @import { Tones } from "./recipe.js" */
/** @typedef {{ top: number, white: number, filter: number[] }} Scale as darkroom/previews.py describes it */

const WARMTH = [0.6, -0.1, -0.8];
const TINT = [0.45, -0.2, 0.45];
const [RED, GREEN, BLUE] = [0.2126, 0.7152, 0.0722];
const KNEE = 0.5;
const MID_GREY = 0.46;

/** @type {(value: number) => number} */
export const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** @type {(light: number) => number} */
export const toEncoded = (light) => Math.min(light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055, 1);

/** @param {number} light @param {number} white */
export function rollOff(light, white) {
  if (white <= 1 || light <= KNEE) return light;
  const softness = 1 / (1 - KNEE) - 1 / (white - KNEE);
  return KNEE + (light - KNEE) / (1 + softness * (light - KNEE));
}

/** @param {number} value @param {number} contrast */
function bend(value, contrast) {
  const slope = 2 ** contrast;
  return value < MID_GREY ? MID_GREY * (value / MID_GREY) ** slope : 1 - (1 - MID_GREY) * ((1 - value) / (1 - MID_GREY)) ** slope;
}

/** @type {(value: number, amount: number) => number} */
const lift = (value, amount) => value + (3 ** amount - 1) * value * (1 - value) ** 3;

/**
 * @param {Scale} scale
 * @param {Tones} tones
 * @returns For red, green and blue, what each of the 256 values of the scan's light becomes.
 */
export function tablesFor({ top, white, filter }, tones) {
  const gains = filter.map((gain, channel) => gain * 2 ** (tones.exposure + tones.warmth * WARMTH[channel] + tones.tint * TINT[channel]));
  return gains.map((gain) =>
    Uint8ClampedArray.from({ length: 256 }, (_, level) => {
      const rolled = rollOff(toLinear(level / 255) * top * gain, white * Math.max(...gains));
      const value = 1 - lift(1 - lift(bend(toEncoded(rolled), tones.contrast), tones.shadows), -tones.highlights);
      return (255 * (value - tones.black_point)) / (tones.white_point - tones.black_point);
    }),
  );
}

/**
 * @param {Uint8ClampedArray} light
 * @param {Uint8ClampedArray} toned Its alpha is left alone.
 * @param {Scale} scale
 * @param {Tones} tones
 */
export function tone(light, toned, scale, tones) {
  const [reds, greens, blues] = tablesFor(scale, tones);
  const { saturation } = tones;
  // In 256ths and in whole numbers, which are stored several times faster than fractions are rounded.
  const [toRed, toGreen, toBlue] = [RED, GREEN, BLUE].map((share) => Math.round(256 * share * saturation));
  const own = 256 + toRed + toGreen + toBlue;
  for (let at = 0; at < light.length; at += 4) {
    const red = reds[light[at]];
    const green = greens[light[at + 1]];
    const blue = blues[light[at + 2]];
    const grey = red * toRed + green * toGreen + blue * toBlue - 128;
    toned[at] = (red * own - grey) >> 8;
    toned[at + 1] = (green * own - grey) >> 8;
    toned[at + 2] = (blue * own - grey) >> 8;
  }
}
