// What the server sends, and what passes between the table's page and a game's board. No page loads this file.

/**
 * @typedef {object} Face what is printed on a card
 * @property {number} number
 * @property {string} url
 * @property {number} ratio its picture's width over its height
 * @property {string} films
 * @property {string} title
 * @property {string} description
 * @property {string} photographer
 *
 * @typedef {{name: string, points: string}} Shape
 *
 * @typedef {object} Seat
 * @property {number} id
 * @property {string} name
 * @property {string} roll
 * @property {boolean} is_bot
 * @property {boolean} is_offered
 * @property {boolean} is_missing
 * @property {boolean} hosts
 * @property {number} handovers
 *
 * @typedef {object} Settings
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {string} socket
 * @property {boolean} isScreen
 * @property {boolean} isByPost
 * @property {boolean} showsSentences
 * @property {number} usualSeats
 * @property {Record<number, string>} advice
 * @property {{currency: string, digits: number}} money
 * @property {Shape[]} shapes
 * @property {{back: string, colour: string}} design
 *
 * @typedef {unknown} Drawing whatever `draw` takes
 *
 * @typedef {object} Scene what a board wants shown
 * @property {string} heading
 * @property {Drawing} [hint] for a player's first game
 * @property {Drawing} [above]
 * @property {Drawing} [board]
 * @property {Drawing} [actions]
 * @property {() => Drawing} [story] for its panel
 * @property {Drawing} [aside] for the table's panel
 * @property {(seat: number) => Drawing} [noteOn]
 * @property {boolean} [isLookingBack] it shows something earlier than the snapshot
 * @property {() => void} [onceDrawn]
 */

/**
 * @template [View=unknown]
 * @typedef {object} Snapshot
 * @property {"waiting" | "playing" | "finished" | "closed"} status
 * @property {number} size
 * @property {Seat[]} seats
 * @property {number} turn
 * @property {number[]} to_move
 * @property {number | null} seconds_left
 * @property {{picker: string, investor: string, roll: string, is_debt: boolean}[]} picks
 * @property {number | null} in_charge
 * @property {number | null} gives_title
 * @property {{url: string, status: string} | null} rematch
 * @property {number | null} you
 * @property {number[]} bot_turns
 * @property {boolean} bot_moved_last
 * @property {boolean} may_start
 * @property {string | null} why_no_seat
 * @property {Record<string, Face>} faces
 * @property {View} view
 */

/**
 * @template [View=unknown]
 * @typedef {object} Table what a board is given
 * @property {Settings} settings
 * @property {Snapshot<View>} snapshot
 * @property {Record<string, string | undefined>} lines by card
 * @property {Seat | undefined} seat
 * @property {boolean} isMyMove
 * @property {boolean} isHandOnly
 * @property {boolean} hasLiveClock
 * @property {object | undefined} pendingMove
 * @property {(seat: number) => string} name
 * @property {(type: string) => Record<string, string>[]} pending
 * @property {(type: string, details?: object) => void} send
 * @property {(move: object, details?: object) => void} move
 * @property {() => void} redraw
 * @property {() => void} openStory
 */

export {};
