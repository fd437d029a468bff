// Fits cards into a box, in rows, as large as they can be. Landscape, upright and square ones all get the same area.

const SHRINK = 0.985;
const SMALLEST = 16;
const UNEVENNESS = 0.8; // what an empty row would cost, in rows' heights

/**
 * @typedef {object} Item
 * @property {number} ratio its picture's width over its height
 * @property {(width: number) => number} below the height of what lies under the picture
 *
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {below: number}} Sized
 * @typedef {Sized & {x: number, y: number}} Place
 * @typedef {{rows: Sized[][], height: number, slack: number}} Rows
 */

/**
 * @param {Item[]} items
 * @param {Size} box
 * @param {number} gap
 * @returns {Place[]} in the items' order
 */
export function arrange(items, box, gap) {
  for (let side = Math.sqrt((box.width * box.height) / items.length) + SMALLEST; ; side *= SHRINK) {
    const sized = items.map(({ ratio, below }) => {
      const width = side * Math.sqrt(ratio);
      return { width, height: width / ratio, below: below(width) };
    });
    const best = lowestRows(sized, box.width, gap);
    if (best.height - gap <= box.height || side < SMALLEST) return place(best, box, gap);
  }
}

/** @param {Sized[]} row @param {number} gap */
const widthOf = (row, gap) => row.reduce((sum, { width }) => sum + width + gap, -gap);
/** @param {Sized[]} row @param {"height" | "below"} measure */
const most = (row, measure) => Math.max(...row.map((item) => item[measure]));

/**
 * The line breaks that take the least height, without leaving a row nearly empty.
 * @param {Sized[]} items
 * @param {number} width
 * @param {number} gap
 */
function lowestRows(items, width, gap) {
  /** @type {Rows[]} for the first none, one, two… of the items */
  const best = [{ rows: [], height: 0, slack: 0 }];
  /** @param {Rows} rows */
  const cost = ({ height, slack }) => height + slack;
  for (let end = 1; end <= items.length; end++) {
    const ways = best.map((before, start) => {
      const row = items.slice(start, end);
      const spare = 1 - widthOf(row, gap) / width;
      const height = spare < 0 ? Infinity : before.height + most(row, "height") + most(row, "below") + gap;
      return { rows: [...before.rows, row], height, slack: before.slack + UNEVENNESS * most(row, "height") * spare ** 2 };
    });
    best.push(ways.reduceRight((one, other) => (cost(other) < cost(one) ? other : one)));
  }
  return best[items.length];
}

/**
 * Rows are centred, and their pictures stand on one line, so that what lies under them lines up.
 * @param {Rows} arranged
 * @param {Size} box
 * @param {number} gap
 */
function place({ rows, height }, box, gap) {
  let top = Math.max(0, (box.height - height + gap) / 2);
  return rows.flatMap((row) => {
    const line = top + most(row, "height");
    let left = (box.width - widthOf(row, gap)) / 2;
    top = line + most(row, "below") + gap;
    return row.map((item) => {
      const x = left;
      left += item.width + gap;
      return { ...item, x, y: line - item.height };
    });
  });
}
