// The sums of darkroom/tones.py. A test holds the two together.

/** @import { Tones } from "./recipe.js" */
/** @typedef {{ top: number, white: number, filter: number[] }} Scale as darkroom/previews.py describes it */

const WARMTH = [0.6, -0.1, -0.8];
const TINT = [0.45, -0.2, 0.45];
const LUMINANCE = [0.2126, 0.7152, 0.0722];
const KNEE = 0.5;
const MID_GREY = 0.46;
const CLIPPED = Uint8ClampedArray.from({ length: 3 * 256 }, (_, value) => value - 256); // saturation overshoots both ways
const OPAQUE = 255 << 24;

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
      const squeezed = toLinear(level / 255);
      const rolled = rollOff((gain * squeezed) / (1 - squeezed * (1 - 1 / top)), white * Math.max(...gains));
      const value = 1 - lift(1 - lift(bend(toEncoded(rolled), tones.contrast), tones.shadows), -tones.highlights);
      return (255 * (value - tones.black_point)) / (tones.white_point - tones.black_point);
    }),
  );
}

/**
 * A pixel is handled as one whole number, with red lowest, which is several times faster than byte by byte.
 *
 * @param {Uint32Array} light
 * @param {Uint32Array} toned
 * @param {Scale} scale
 * @param {Tones} tones
 */
export function tone(light, toned, scale, tones) {
  const [reds, greens, blues] = tablesFor(scale, tones);
  const [ofRed, ofGreen, ofBlue] = LUMINANCE.map((share) => Math.round(1024 * share * tones.saturation));
  const own = 1024 + ofRed + ofGreen + ofBlue;
  for (let at = 0; at < light.length; at++) {
    const pixel = light[at];
    const red = reds[pixel & 255];
    const green = greens[(pixel >> 8) & 255];
    const blue = blues[(pixel >> 16) & 255];
    const grey = red * ofRed + green * ofGreen + blue * ofBlue - 1024 * 256 - 512;
    toned[at] = CLIPPED[(red * own - grey) >> 10] | (CLIPPED[(green * own - grey) >> 10] << 8) | (CLIPPED[(blue * own - grey) >> 10] << 16) | OPAQUE;
  }
}
