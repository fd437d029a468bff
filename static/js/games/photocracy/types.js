// The engine's view, as games/engines/photocracy/views.py has it. No page loads this file.

/**
 * @typedef {object} Reveal
 * @property {number} turn
 * @property {number} storyteller
 * @property {string[]} shown
 * @property {(string | null)[]} strips
 * @property {boolean} tied
 * @property {string | null} winner
 * @property {number | null} owner
 * @property {number[]} drawn
 * @property {string | null} played
 * @property {"storyteller" | "owner" | "agreed" | "own_card" | "missed" | "void" | null} reason
 *
 * @typedef {object} Standing
 * @property {number} seat
 * @property {string[]} hand
 * @property {Record<string, number>} bill
 * @property {number} story_cards
 * @property {number | null} picked
 *
 * @typedef {object} View
 * @property {number | null} seat
 * @property {"shapes" | "hand_in" | "choose" | "pick" | "over"} phase
 * @property {number} rounds
 * @property {number} storyteller
 * @property {boolean} storyteller_votes
 * @property {number[]} to_move
 * @property {number[]} shapes
 * @property {string[]} storyline
 * @property {number[]} hand_sizes
 * @property {number} pile_size
 * @property {string[]} shown
 * @property {Reveal | null} reveal
 * @property {Standing[]} standings
 * @property {string[]} hand
 * @property {Record<string, number>} bill
 * @property {string | null} played
 * @property {string | null} vote
 * @property {string[]} story_cards
 *
 * @typedef {import("../types.js").Table<View>} Table
 * @typedef {"countdown" | "strips" | "told"} Stage of a reveal
 */

export {};
