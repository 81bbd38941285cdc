//! Random games of tricks that keep every promise, with no hands.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{CardSet, Field, Probe, Seat};
use crate::host::Dice;
use crate::model::{Moment, Reads, Rule, RuleSet, reads};
use crate::table::{Card, FirstBreach, Lookahead, Move, Observer, Progress, Promises, State};

/// A round may run into a promise, so it is begun this many times.
const ROUND_ATTEMPTS: usize = 20;
/// The games that are played at the share of slips that was asked for.
const PLAIN_ATTEMPTS: usize = 20;
/// A long game may need slips, to save legal cards for later. Their share rises in this many steps.
const RISING_STEPS: usize = 50;
const ATTEMPTS: usize = PLAIN_ATTEMPTS + 10 * RISING_STEPS;

type CardsByRound = Vec<Vec<Move>>;

pub struct PromisedRounds<'a> {
    rules: &'a RuleSet,
    start: &'a State,
    lookahead: Lookahead,
    promises: Promises,
    /// The promises `at end` that read a remembered fact, by index.
    remembering: Vec<usize>,
    /// The last promise that turned a card or an end down.
    pub objection: Option<usize>,
}

#[derive(Clone, Copy)]
struct Style {
    slips: f64,
    /// How often a card of the colour that was led is preferred.
    following: f64,
    /// In so many first rounds, every card that can slip does.
    thrifty_rounds: usize,
    /// Whether to shun a card that breaks a promise `at end` which held before it.
    is_wary: bool,
}

impl<'a> PromisedRounds<'a> {
    /// The most rounds in a game, unless more are asked for.
    pub const USUAL_MOST: usize = 100;

    pub fn new(rules: &'a RuleSet, start: &'a State) -> Result<Self, Diagnostic> {
        if let Some(phase) = start.phase(rules) {
            return Err(Diagnostic::new(Code::Usage, "a contest's input has no place for calls")
                .at(rules.sources.site(rules.phases()[phase].span))
                .with_help("drop this phase in a variant"));
        }
        let (lookahead, promises) = (Lookahead::default(), Promises::of(rules));
        let facts: Reads = rules.changing_facts().map(|fact| fact.register).collect();
        let remembers = |promise: &&Rule| {
            promise.moment == Moment::End && !reads(promise.inputs()).is_disjoint(&facts)
        };
        let remembering = promises
            .iter()
            .map(|(promise, _)| promise)
            .filter(remembers)
            .map(|promise| promise.index)
            .collect();
        Ok(Self { rules, start, lookahead, promises, remembering, objection: None })
    }

    /// The most rounds, up to `most`, that any game turned out to have.
    pub fn longest(&mut self, most: usize) -> usize {
        let (mut dice, mut longest) = (Dice::new(0, 0), 0);
        for attempt in 0..ATTEMPTS {
            if longest == most {
                break;
            }
            let game = self.play(most, most, Style::of(attempt, 0.0, &mut dice), &mut dice);
            longest = longest.max(game.map_or(0, |game| game.len()));
        }
        longest
    }

    /// A game of so many rounds, with more slips than were asked for if it takes those.
    pub fn exactly(&mut self, length: usize, slips: f64, dice: &mut Dice) -> Option<CardsByRound> {
        (0..ATTEMPTS).find_map(|attempt| {
            let style = Style::of(attempt, slips, dice);
            self.play(length, length, style, dice).filter(|game| game.len() == length)
        })
    }

    /// A game that saves its legal cards for its last few rounds, so that those have as much in
    /// them as the first rounds of other games.
    pub fn saving_cards(&mut self, length: usize, dice: &mut Dice) -> Option<CardsByRound> {
        let thrifty_rounds = length.saturating_sub(dice.below(5));
        (0..PLAIN_ATTEMPTS).find_map(|_| {
            let style = Style { thrifty_rounds, ..Style::of(0, 0.3, dice) };
            self.play(length, length, style, dice).filter(|game| game.len() == length)
        })
    }

    /// A game of about so many rounds, and at most `most`. It has slips only if they were asked
    /// for, or if no game does without.
    pub fn about(
        &mut self,
        length: usize,
        most: usize,
        slips: f64,
        dice: &mut Dice,
    ) -> Option<CardsByRound> {
        let exact = (slips > 0.0).then(|| self.exactly(length, slips, dice)).flatten();
        exact.or_else(|| {
            (0..ATTEMPTS)
                .find_map(|attempt| self.play(length, most, Style::of(attempt, slips, dice), dice))
        })
    }

    /// Plays until the game has `length` rounds and may end, and cuts it back to where it last could.
    fn play(
        &mut self,
        length: usize,
        most: usize,
        style: Style,
        dice: &mut Dice,
    ) -> Option<CardsByRound> {
        let (mut state, mut game, mut whole) = (self.start.clone(), CardsByRound::new(), 0);
        while whole < length && game.len() < most && !matches!(state.progress(), Progress::Ended(_))
        {
            let round = (0..ROUND_ATTEMPTS).find_map(|_| self.round(state.clone(), style, dice));
            let Some((round, after)) = round else { break };
            game.push(round);
            state = after;
            if self.may_end(&state, &game) {
                whole = game.len();
            }
        }
        game.truncate(whole);
        Some(game).filter(|game| !game.is_empty())
    }

    fn round(
        &mut self,
        mut state: State,
        style: Style,
        dice: &mut Dice,
    ) -> Option<(Vec<Move>, State)> {
        let mut cards = Vec::new();
        for _ in 0..state.taking_part(self.rules) {
            let card = match state.progress() {
                Progress::Ended(_) => return None,
                // The cards after a stop are never played, but the input has them.
                Progress::Stopped => Move::Play(pick(self.rules.vocabulary.faces, dice)?),
                Progress::Playing => {
                    let led = cards.first().copied().and_then(Move::card);
                    let next = Move::Play(self.card(&state, led, style, dice)?);
                    state.step(self.rules, next, &mut FirstBreach::default()).ok()?;
                    next
                }
            };
            cards.push(card);
        }
        Some((cards, state))
    }

    /// A slip is as likely to break one rule as another.
    fn card(
        &mut self,
        state: &State,
        led: Option<Card>,
        style: Style,
        dice: &mut Dice,
    ) -> Option<Card> {
        let (mut legal, mut slips) = (CardSet::EMPTY, vec![CardSet::EMPTY; self.rules.rules.len()]);
        for card in self.rules.vocabulary.faces.places() {
            let (mut trial, next) = (FirstBreaches::default(), Move::Play(Card(card as u8)));
            let works = self.lookahead.watch(state, self.rules, next, &mut trial).is_ok();
            self.objection = trial.promise.or(self.objection);
            if works
                && trial.promise.is_none()
                && !(style.is_wary && self.spoils_the_end(state, next))
            {
                *trial.rule.map_or(&mut legal, |rule| &mut slips[rule]) |= CardSet::only(card);
            }
        }
        slips.retain(|cards| !cards.is_empty());
        let is_thrifty = state.rounds() + usize::from(led.is_none()) <= style.thrifty_rounds;
        if !slips.is_empty()
            && (dice.chance(style.slips) || is_thrifty || legal.is_empty() && style.slips > 0.0)
        {
            return pick(slips[dice.below(slips.len())], dice);
        }
        let colour = |card: usize| Field::COLOUR.of(self.rules.vocabulary.deck[card]);
        let led = led.filter(|_| dice.chance(style.following)).map(|led| colour(led.0.into()));
        let following = legal.filter(|card| Some(colour(card)) == led);
        pick(following, dice).or_else(|| pick(legal, dice))
    }

    /// Only a promise about what is remembered can be asked in the middle of a round.
    fn spoils_the_end(&mut self, state: &State, next: Move) -> bool {
        if self.remembering.is_empty() {
            return false;
        }
        let mut after = state.clone();
        let _ = after.step(self.rules, next, &mut FirstBreach::default());
        let [before, after] =
            [state, &after].map(|state| self.promises.is_any_broken(state, &self.remembering));
        after && !before
    }

    fn may_end(&mut self, state: &State, game: &CardsByRound) -> bool {
        let (mut trial, mut state) = (FirstBreaches::default(), state.clone());
        let works = state.finish(self.rules, &mut trial).is_ok();
        let too_long = self.promises.against_length(self.start, self.rules, game);
        let objection = trial.promise.or(too_long.map(|breach| breach.rule));
        self.objection = objection.or(self.objection);
        works && objection.is_none()
    }
}

impl Style {
    fn of(attempt: usize, slips: f64, dice: &mut Dice) -> Self {
        let step = attempt.checked_sub(PLAIN_ATTEMPTS).map_or(0, |step| step % RISING_STEPS + 1);
        Self {
            slips: slips + (1.0 - slips) * step as f64 / RISING_STEPS as f64,
            following: dice.below(5) as f64 / 4.0,
            thrifty_rounds: 0,
            is_wary: attempt.is_multiple_of(2),
        }
    }
}

fn pick(cards: CardSet, dice: &mut Dice) -> Option<Card> {
    let place = dice.below(cards.len().max(1));
    cards.places().nth(place).map(|card| Card(card as u8))
}

/// The first promise and the first other rule that apply.
#[derive(Default)]
struct FirstBreaches {
    promise: Option<usize>,
    rule: Option<usize>,
}

impl Observer for FirstBreaches {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        if rule.promise { &mut self.promise } else { &mut self.rule }.get_or_insert(rule.index);
    }
}
