// A game of tricks: the hands around the table, and the calls and rounds so far.

const SHOWN_ROWS = 20;

function tricksBoard({ game, steps, link }) {
  const { colours, deck } = game.tricks;
  const players = game.tricks.players.map(text);
  const inkOf = (colour) => colours[colour]?.ink ?? "black";
  const face = (card, marks = {}) =>
    html("span", { class: classes({ card: true, [inkOf(deck[card][1])]: true, ...marks }) }, text(deck[card][0]));

  // The steps up to one, in rows: rounds, or calls until the turn comes back to the left.
  function rowsUpTo(last) {
    const rows = [];
    for (const step of steps.slice(0, last.index + 1).filter((step) => step.by !== undefined)) {
      const previous = rows.at(-1)?.at(-1);
      const goesOn = step.round ? step.round === previous?.round : step.phase === previous?.phase && step.by > previous.by;
      if (goesOn) rows.at(-1).push(step);
      else rows.push([step]);
    }
    return rows;
  }

  // The mover's hand is shown as it was before the move, which is when its cards were legal or not.
  function hand(step, seat) {
    const moves = step.by === seat && step.card !== undefined;
    const held = (moves && step.heldBefore?.[seat]) || step.hands[seat];
    const cards = moves && !step.heldBefore && !step.void ? [...held, step.card].sort((a, b) => a - b) : held;
    const laid = moves && !step.void ? cards.indexOf(step.card) : -1;
    const marks = (card, place) =>
      moves ? { legal: step.legal.includes(card), illegal: !step.legal.includes(card), laid: place === laid } : {};
    const faces = cards.map((card, place) => face(card, marks(card, place)));
    return html("div", { class: "hand" }, faces.length ? faces : html("span", { class: "faint" }, "no cards"));
  }

  function seat(step, place, round) {
    const play = round.find((own) => own.by === place);
    const roles = [
      play === round[0] && play && "leads",
      round.at(-1)?.winner === place && "★ wins",
      play?.void && "no effect",
      play?.counts !== undefined && `counts as ${text(colours[play.counts].name)}`,
    ];
    const slot = play ? face(play.card, { large: true, void: play.void, broken: play.findings.length }) : html("span", { class: "card large waiting" });
    const standing = [`won ${step.won[place]}`, step.scores?.length && `score so far ${text(step.scores[place])}`];
    const who = html("div", { class: "who" },
      html("b", {}, players[place]), " ",
      html("i", {}, roles.filter(Boolean).join(", ")), " ",
      html("span", { class: "faint standing" }, standing.filter(Boolean).join(", ")));
    return html("div", { class: classes({ seat: true, current: step.by === place }) },
      slot, html("div", {}, who, step.hands && hand(step, place)));
  }

  function draw(step) {
    const row = rowsUpTo(step).at(-1) ?? [];
    const round = row[0]?.round ? row : [];
    const led = round.at(-1)?.led;
    const title = round.length ? `Round ${round[0].round}` : row.length ? capitalised(text(row[0].phase)) : "Before the first move";
    return html("div", { class: "felt" },
      html("h2", {}, title, led !== undefined && html("span", { class: "faint" }, ` · round colour ${text(colours[led].name)}`)),
      players.map((_, place) => seat(step, place, round)),
      step.legal && html("p", { class: "faint key" }, "Outlined cards were legal, and the dashed one was played."));
  }

  function history(current) {
    const cells = (row) => players.map((_, place) => {
      const step = row.find((own) => own.by === place);
      if (!step) return "";
      const made = step.round ? face(step.card, { void: step.void }) : html("span", { class: classes({ void: step.void }) }, text(step.made));
      const shown = link(step, made, step.findings.length > 0 && html("b", { class: "bad" }, " ✕"));
      return step === current ? html("mark", {}, shown) : shown;
    });
    const part = (rows) => {
      const shown = rows.slice(-SHOWN_ROWS);
      const cut = shown.length < rows.length ? `, the last ${SHOWN_ROWS}` : "";
      if (!rows[0][0].round) return table(`${capitalised(text(rows[0][0].phase))}${cut}`, players, shown.map(cells));
      const winner = (row) => (row.at(-1).winner === undefined ? "" : players[row.at(-1).winner] ?? "nobody");
      return table(`Rounds so far${cut}`, ["", ...players, "Winner"], shown.map((row) => [row[0].round, ...cells(row), winner(row)]));
    };
    return [...Map.groupBy(rowsUpTo(current), (row) => row[0].phase).values()].map(part);
  }

  const describe = (step) => `${players[step.by]} ${step.round ? `plays ${text(deck[step.card][0])}` : `calls ${text(step.made)}`}`;
  return { draw, history, describe };
}
