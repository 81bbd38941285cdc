// The shapes of what the page and the engine, in the Rust files above this folder, send each other.
// Only the type checker reads this.

/** @typedef {{name: string, text: string}} NamedText */

/**
 * All that a draft, a link or a saved page holds.
 * @typedef {object} Work
 * @property {NamedText} rules
 * @property {NamedText} log
 * @property {string} original The text of the rules when they were picked or opened.
 * @property {NamedText[]} others The rule files that were opened with them.
 */

/**
 * Each type of request, with its answer.
 * @typedef {object} Answers
 * @property {string[]} games
 * @property {{rules: string, log: string}} open
 * @property {Check} check
 * @property {string | null} wanted As `meant_for`, without judging the log.
 * @property {string} save The log, naming the rules that have judged it.
 * @property {PageData | null} replay
 * @property {{range: TextRange, markdown: string} | null} hover
 * @property {{range: TextRange, choices: {label: string, detail: string | null, doc: string | null}[]}} complete
 * @property {Comparison} compare
 * @property {number} sides 2 if there are rules from before the edit, and else 1.
 * @property {null} practise
 * @property {Figures} simulate
 * @property {TableSeen} table
 * @property {{move: ChosenMove, hint: string}} choose
 * @property {Diagnostic[]} attempt
 */

/** @typedef {{ruled_out?: number, practised?: number, played?: number, count?: number, figures?: Figures}} News Of a question that is still running. */
/** @typedef {{favours: string, change: string | null, page: string, players?: string}} Figures The page is a whole web page. */
/** @typedef {{player: string, practice?: number}} Contestants As `--player` and `--practice` say it. */

/** @typedef {{line: number, column: number}} Place Both count from 0. */
/** @typedef {{from: Place, to: Place}} TextRange */
/** @typedef {{range: TextRange, severity: "error" | "warning" | "info" | "hint", message: string}} Mark */
/** @typedef {{deal: number | null, move: number | null, call: number | null, end?: boolean}} StepName */

/**
 * @typedef {object} Label
 * @property {string} words
 * @property {string} file
 * @property {TextRange} range
 * @property {string} before
 * @property {string} marked
 * @property {string} after
 * @property {StepName} [step]
 */

/**
 * @typedef {object} Diagnostic
 * @property {boolean} warns
 * @property {string | null} rule That of a violation.
 * @property {string} message
 * @property {string | null} help
 * @property {Label[]} labels
 * @property {{title: string, label?: Label, drawing?: string}[]} notes
 */

/**
 * @typedef {object} Check
 * @property {string} log_name With the extension of the format that it is in.
 * @property {Mark[]} marks In the rule file.
 * @property {NamedText[]} parents
 * @property {Diagnostic[]} [mistakes] If the rules cannot be used.
 * @property {{usual: number, counts: number[]}} [players] If they can.
 * @property {LogReport} [log]
 */

/**
 * @typedef {object} LogReport
 * @property {string} totals
 * @property {boolean} passed
 * @property {GameReport[]} games
 * @property {number} unreported
 * @property {Mark[]} marks
 * @property {string | null} meant_for The rules that the log asks for, if they are not open.
 */

/**
 * @typedef {object} GameReport
 * @property {number} place
 * @property {string | null} title
 * @property {string} status
 * @property {Diagnostic[]} reports
 * @property {string | null} remainder
 * @property {string} ending
 */

/**
 * @typedef {object} Comparison
 * @property {"found" | "none" | "undecided"} result
 * @property {string} verdict
 * @property {{log: string, reasons: Diagnostic[], sides: {title: string, board: PageData | null}[]}} [game]
 */

/** @typedef {{card?: number, call?: number, drop?: number[]}} ChosenMove */

/**
 * @typedef {object} TableSeen
 * @property {{name: string, docs: string[], rules: string[], settings: [string, string][], players: string[], how_to_win: string[]}} about
 * @property {number | null} deal In a match.
 * @property {number | null} mover
 * @property {[name: string, value: string][]} givens
 * @property {string} ending
 * @property {TricksSeen} [tricks]
 * @property {WellSeen} [well]
 * @property {{result: string, log: string, needs_its_rules: boolean, board: PageData | null}} [finish]
 */

/**
 * @typedef {object} TricksSeen
 * @property {number} person
 * @property {number | null} chooses_for The other player whose card the person is to choose now.
 * @property {CardFace[]} deck
 * @property {number} round
 * @property {number | null} chosen_by The other player who chooses the person's cards.
 * @property {number | null} leader
 * @property {string | null} round_colour
 * @property {string | null} phase
 * @property {string | null} task What is to be done in that.
 * @property {TableEvent[]} events
 * @property {(number | null)[]} winners
 * @property {string[]} totals
 * @property {number[]} sitting_out
 * @property {[label: string, value: string][]} shown
 * @property {[seat: number, cards: number[]][]} open_hands
 * @property {{call_of_a_card: string | null, has_hands: boolean, hand: CardChoice[], unheld: CardChoice[], calls: CallChoice[]}} choices
 */

/** @typedef {{name: string, rank: string, colour?: string, ink?: string, pip?: string | null}} CardFace */
/** @typedef {{by: number, round: number, card: number | null, name: string, words: string, tidings: string[], gained: number[]}} TableEvent */
/** @typedef {{card: number, move: ChosenMove | null, is_legal: boolean}} CardChoice */
/** @typedef {{name: string, form: number, move: ChosenMove}} CallChoice */

/**
 * @typedef {object} WellSeen
 * @property {number} width
 * @property {number | null} limit
 * @property {string[]} stack
 * @property {number} lines
 * @property {string | null} score
 * @property {[label: string, value: string][]} shown
 * @property {string | null} figure
 * @property {DropChoice[]} drops
 * @property {Sketch[]} next
 * @property {Sketch | null} held
 * @property {{move: ChosenMove, is_legal: boolean} | null} hold
 */

/** @typedef {{name: string, blocks: [column: number, line: number][]}} Sketch */

/** @typedef {{move: ChosenMove, position: number, rotation: number, is_legal: boolean, blocks: number[]}} DropChoice */

/**
 * A person's game. Its moves are those of all players.
 * @typedef {object} Sitting
 * @property {Work} work The rules that it is played by.
 * @property {number} [players] How many, if that has been chosen.
 * @property {string} [draft] The id of the draft that had those rules.
 * @property {string} [earlier] The id of the game that it has taken the place of.
 * @property {number} seed
 * @property {number} seat
 * @property {number} deal The one on the table, from 1.
 * @property {{move: ChosenMove, isOwn: boolean, deal: number}[]} moves
 */

/**
 * What an entry of the browser's history keeps, so that a reload shows the same.
 * @typedef {object} Visit
 * @property {string} [draft]
 * @property {string} [game] A built-in one that has not been edited.
 * @property {Mode} [mode]
 * @property {number} [players] How many are to play, if that has been chosen.
 * @property {string} [sitting] The id of the game at the table.
 * @property {string} [compare] The ids of the answers on the screen.
 * @property {string} [simulate]
 * @property {string} [introduced] The game whose rules in words were last shown.
 * @property {boolean} [hasTip]
 * @property {boolean} [isPracticeStopped]
 */

/** @typedef {"edit" | "ask" | "play"} Mode */
