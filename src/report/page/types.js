// The shapes of the data that the Rust files in this folder write. Only the type checker reads this.

/** @typedef {number} TextId A place among the page's texts. */
/** @typedef {(id: TextId) => string} Texts */

/**
 * @typedef {object} PageData
 * @property {string[]} texts
 * @property {TextId} options
 * @property {Game[]} games
 * @property {Match[]} matches
 * @property {Overview | null} folder
 * @property {Tournament | null} tournament
 */

/**
 * @typedef {object} Game
 * @property {TextId} title
 * @property {number | null} match
 * @property {number | null} deal
 * @property {TextId} name
 * @property {Record<number, {name: TextId, doc: TextId | null, condition: TextId, place: TextId}>} rules
 * @property {TextId[]} givens
 * @property {TextId[]} ending
 * @property {Remark[]} remarks
 * @property {number} moves
 * @property {number} unplayed
 * @property {TextId | null} part
 * @property {Tricks | null} tricks
 * @property {Well | null} well
 * @property {Frame[]} frames
 * @property {TextId[]} [entrants]
 * @property {Mishap[]} [mishaps]
 */

/**
 * @typedef {object} Tricks
 * @property {TextId[]} players
 * @property {{name: TextId, ink: string}[]} colours
 * @property {[name: TextId, colour: number | null][]} deck
 * @property {number[]} won
 */

/** @typedef {{winning: string | null, deals: {scores: TextId[], totals: TextId[], violations: number}[]}} Match */

/** @typedef {{width: number, limit: number | null, stack: string[]}} Well */

/**
 * @typedef {object} Frame
 * @property {number} [move]
 * @property {number} [call]
 * @property {true} [end]
 * @property {TextId} [made]
 * @property {TextId} [could]
 * @property {1} [void]
 * @property {PackedFinding[]} [broke]
 * @property {number} [more]
 * @property {TextId} [noted]
 * @property {TextId[]} [scores]
 * @property {[label: TextId, value: TextId][]} [shown]
 * @property {number} [round]
 * @property {TextId} [phase]
 * @property {number} [by]
 * @property {number} [card]
 * @property {number} [counts]
 * @property {number} [led]
 * @property {number} [winner]
 * @property {number[]} [legal]
 * @property {number[][]} [hands]
 * @property {number[]} [out]
 * @property {number[]} [blocks]
 * @property {number} [lines]
 */

/** @typedef {[rule: number, message: TextId, effect: TextId, expected: 0 | 1, causes: PackedCause[]]} PackedFinding */
/** @typedef {[message: TextId, move: number, call: number, deal: number]} PackedCause */

/** @typedef {{warns: boolean, code: TextId, message: TextId, help?: TextId, file?: TextId, line?: number}} Remark */

/**
 * @typedef {object} Overview
 * @property {TextId} title
 * @property {TextId} totals
 * @property {TextId[]} rule_files
 * @property {Remark[]} rule_remarks
 * @property {[rule: TextId, total: {violations: number, logs: number}][]} rules
 * @property {Row[]} rows
 * @property {number} left_out
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} status
 * @property {TextId} [rules]
 * @property {[rule: TextId, count: number][]} [broken]
 * @property {number} [expected]
 * @property {Remark[]} [remarks]
 * @property {number} [game]
 */

/**
 * @typedef {object} Tournament
 * @property {TextId} title
 * @property {string[][]} ranking With its heading first.
 * @property {TextId[]} notes
 * @property {Example[]} examples
 * @property {TextId[]} seats
 * @property {GameRow[]} rows
 * @property {number} games
 */

/** @typedef {{move?: number, call?: number}} StepNumber */
/** @typedef {{step: StepNumber, words: TextId, is_a_foul: boolean}} Mishap */
/** @typedef {{entrant: TextId, message: TextId, parts: [title: TextId, lines: TextId][], game: number | null, step: StepNumber}} Example */
/** @typedef {{game: number, seats: SeatCell[]}} GameRow */
/** @typedef {{entrant: TextId, result: TextId, wins: boolean, forfeit: TextId | null}} SeatCell */
