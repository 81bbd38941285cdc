//! The features of the calls so far, of a hand that is to call, and of one call.

use super::cards::{CardFeatures, each_card};
use super::numbering::{Family, Feature, FeatureAxis, FeatureScope, Numbering, bucket};
use super::ranking::CardOrder;
use super::situation::Situation;
use crate::blocks::bits;
use crate::eval::{CardSet, Kind, NONE, Value};
use crate::host::Seen;
use crate::limits;
use crate::model::RuleSet;
use crate::table::Move;

/// A form with more calls than this is known only by their values.
const FEW_CALLS: usize = 64;
const STRENGTHS: usize = 12;

pub struct CallFeatures {
    /// For each call of the game.
    calls: Vec<CallValues>,

    /// For each seat, by its distance: its first call and its last, and the colours that it has named.
    first_call: Family<2>,
    last_call: Family<2>,
    last_number: Family<2>,
    has_named: Family<2>,
    calls_in_a_row: Family<1>,

    /// For each card of the hand: how many are above it, and whether it is a trump.
    held_rank: Family<2>,
    held_card: Family<1>,
    /// For each colour: its length in the hand, with whether it is trump, or with the colour.
    length: Family<2>,
    length_of: Family<2>,

    /// The strength of the hand: alone, with an ally's first call, and with a call of its own.
    strength: Family<1>,
    strength_facing: Family<2>,
    strength_for: Family<2>,

    which_form: Family<1>,
    which_call: Family<1>,
    /// Each by the place of the value among those of all forms.
    number: Family<2>,
    member: Family<2>,
    /// For a colour that it names: the length of that in the hand, which of its top cards are held,
    /// and how far away each seat sits that has named it, with whether that was its first colour.
    named_length: Family<1>,
    named_tops: Family<1>,
    named_by: Family<2>,
    /// How many lower calls of its form are legal.
    jump: Family<1>,
    /// If it makes a trump: the trumps in the hand, which of the top ones are held, and the top cards
    /// and the empty colours beside them.
    trump_length: Family<1>,
    trump_tops: Family<1>,
    beside_trumps: Family<2>,
}

/// What the features need to know of a call, whoever makes it.
struct CallValues {
    form: usize,
    /// Its own number among the calls, or one that it shares with those of its form.
    kind: usize,
    /// A colour, or past the colours another member of a kind that has some.
    colour: Option<usize>,
    number: Option<Value>,
    /// Each value, with its place among those of all forms.
    values: Vec<(usize, Kind, Value)>,
}

/// What each seat has called so far.
#[derive(Default)]
pub struct Auction {
    /// That of the seat's own hand.
    strength: usize,
    /// Sets of colours.
    named: [u64; limits::PLAYERS],
    named_first: [u64; limits::PLAYERS],
}

impl CallFeatures {
    pub fn new(rules: &RuleSet, numbering: &mut Numbering) -> Self {
        use FeatureScope::{Auction, Call, Identity};
        let vocabulary = &rules.vocabulary;
        let (forms, calls) = (&vocabulary.calls.forms, CallValues::of_each_call(rules));
        let (count, flag) = (FeatureAxis::count, FeatureAxis::flag);
        let seat = || FeatureAxis::seat(vocabulary.players.len());
        let colour =
            || FeatureAxis::among("colour", vocabulary.colours.iter().chain([&"other".into()]));
        let strength = || count("strength", STRENGTHS);
        let tops = |name| FeatureAxis::among(name, 0..16);
        let form_names = || forms.iter().map(|form| form.name.clone());
        let kind = || {
            let told_apart = calls.iter().zip(&vocabulary.calls.texts);
            let told_apart = told_apart.filter(|(called, _)| called.kind >= forms.len());
            FeatureAxis::among("call", form_names().chain(told_apart.map(|(_, text)| text.clone())))
        };
        let parameter = || {
            let names = forms.iter().flat_map(|form| {
                form.parameters.iter().map(move |own| format!("{}.{}", form.name, own.name))
            });
            FeatureAxis::among("of", names).repeated()
        };
        Self {
            first_call: numbering.family(Auction, "first_call", [seat(), kind()]),
            last_call: numbering.family(Auction, "last_call", [seat(), kind()]),
            last_number: numbering.family(
                Auction,
                "last_called",
                [seat(), FeatureAxis::amount("number")],
            ),
            has_named: numbering.family(Auction, "has_named", [seat(), colour()]),
            calls_in_a_row: numbering.family(Auction, "in_a_row", [count("calls", 12)]),
            held_rank: numbering.family(Auction, "holds", [count("above", 13), flag("is_trump")]),
            held_card: numbering.family(Auction, "holds", [each_card(vocabulary)]),
            length: numbering.family(Auction, "length", [count("cards", 9), flag("is_trump")]),
            length_of: numbering.family(Auction, "length", [colour(), count("cards", 8)]),
            strength: numbering.family(Auction, "hand", [strength()]),
            strength_facing: numbering.family(Auction, "facing", [kind(), strength()]),
            // The turn has the strength too.
            strength_for: numbering.family(Identity, "with", [kind(), strength()]),
            which_form: numbering.family(
                Identity,
                "form",
                [FeatureAxis::among("form", form_names())],
            ),
            which_call: numbering.family(Identity, "call", [kind()]),
            number: numbering.family(
                Identity,
                "number",
                [parameter(), FeatureAxis::amount("number")],
            ),
            member: numbering.family(Call, "member", [parameter(), count("member", 32)]),
            named_length: numbering.family(Call, "named", [count("named_length", 9)]),
            named_tops: numbering.family(Call, "named", [tops("named_tops")]),
            named_by: numbering.family(Call, "named", [seat().repeated(), flag("named_it_first")]),
            jump: numbering.family(Call, "jump", [count("lower_calls", 16)]),
            trump_length: numbering.family(Call, "trumps", [count("trump_length", 10)]),
            trump_tops: numbering.family(Call, "trumps", [tops("trump_tops")]),
            beside_trumps: numbering.family(
                Call,
                "beside_trumps",
                [count("side_tops", 5), count("side_voids", 4)],
            ),
            calls,
        }
    }

    /// For a turn at which only calls are legal.
    pub fn of_the_turn(&self, now: &Situation, out: &mut Vec<Feature>) -> Auction {
        let strength = self.of_the_hand(now, out);
        self.of_the_calls_so_far(now, strength, out)
    }

    fn of_the_calls_so_far(
        &self,
        now: &Situation,
        strength: usize,
        out: &mut Vec<Feature>,
    ) -> Auction {
        let mut auction = Auction { strength, ..Auction::default() };
        // Of each seat: its first kind of call, its last, and the last number that it has called.
        let mut said = [None; limits::PLAYERS];
        let calls =
            now.view.history().filter(|made| !matches!(made.seen, Seen::Open(Move::Play(_))));
        for made in calls.take(now.seen.calls()) {
            let (kind, colour, number) = match made.seen {
                Seen::Open(Move::Call(call)) => {
                    let called = &self.calls[usize::from(call.0)];
                    (called.kind, called.colour, called.number)
                }
                Seen::Secret(form) => (usize::from(form), None, None),
                Seen::Open(_) => continue,
            };
            let seat = now.distance(made.player.index());
            let (first, _, earlier) = said[seat].unwrap_or((kind, kind, None));
            said[seat] = Some((first, kind, number.or(earlier)));
            auction.named[seat] |= colour.map_or(0, |colour| 1 << (colour % 64));
            if auction.named_first[seat] == 0 {
                auction.named_first[seat] = auction.named[seat];
            }
        }
        for (seat, said) in said.into_iter().enumerate().take(now.players()) {
            let Some((first, last, number)) = said else { continue };
            out.push(self.last_call.at([seat, last]));
            if seat > 0 && now.is_ally(now.player_at(seat)) == 1 {
                out.push(self.strength_facing.at([first, strength]));
            }
            if first != last {
                out.push(self.first_call.at([seat, first]));
                out.extend(number.map(|number| self.last_number.at([seat, bucket(number)])));
            }
            let colours = bits(auction.named[seat]);
            out.extend(colours.map(|colour| self.has_named.at([seat, colour])));
        }
        auction
    }

    /// It gives the hand's strength, in which a top card counts 2, and each lower one half a point less.
    fn of_the_hand(&self, now: &Situation, out: &mut Vec<Feature>) -> usize {
        let Situation { hand, unseen, ranking, .. } = *now;
        let mut halves = 0;
        out.push(self.calls_in_a_row.at([now.seen.calls_in_a_row()]));
        for card in hand.places() {
            let above = ((unseen | hand) & ranking.cards[card].above).len();
            halves += 4_usize.saturating_sub(above);
            out.extend([
                self.held_rank.at([above, ranking.is_trump(card)]),
                self.held_card.at([card]),
            ]);
        }
        for (colour, &cards) in
            ranking.colours.iter().enumerate().filter(|(_, cards)| !cards.is_empty())
        {
            let (length, is_trump) = ((hand & cards).len(), !(cards & ranking.trumps).is_empty());
            out.extend([
                self.length.at([length, is_trump.into()]),
                self.length_of.at([colour, length]),
            ]);
        }
        out.push(self.strength.at([halves / 2]));
        halves / 2
    }

    pub fn of_a_call(
        &self,
        (call, lower_calls): (usize, usize),
        now: &Situation,
        auction: &Auction,
        cards: &CardFeatures,
        out: &mut Vec<Feature>,
    ) {
        let called = &self.calls[call];
        out.extend([self.which_form.at([called.form]), self.which_call.at([called.kind])]);
        if auction.strength > 0 {
            out.push(self.strength_for.at([called.kind, auction.strength]));
        }
        for &(place, kind, value) in &called.values {
            match kind {
                _ if value == NONE => out.push(self.member.at([place, usize::MAX])),
                Kind::Number => out
                    .extend([self.number.at([place, bucket(value)]), self.jump.at([lower_calls])]),
                Kind::Card => cards.of_naming(kind.index_of(value), now, out),
                Kind::Player => out.push(self.member.at([place, now.distance(value as usize)])),
                Kind::Team => {
                    out.push(self.member.at([place, usize::from(now.team == Some(value))]));
                }
                _ => out.push(self.member.at([place, value as usize])),
            }
        }
        let Some(colour) = called.colour else { return };
        if colour < now.rules.vocabulary.colours.len() {
            let held = now.hand & now.ranking.colours[colour];
            out.extend([
                self.named_length.at([held.len()]),
                self.named_tops.at([tops(held, now.ranking)]),
            ]);
        }
        for seat in (0..now.players()).filter(|&seat| auction.named[seat] >> (colour % 64) & 1 == 1)
        {
            out.push(
                self.named_by.at([seat, (auction.named_first[seat] >> (colour % 64) & 1) as usize]),
            );
        }
    }

    /// For a call after which the cards have another ranking.
    pub fn of_the_hand_under(&self, ranking: &CardOrder, hand: CardSet, out: &mut Vec<Feature>) {
        let (trumps, others) = (hand & ranking.trumps, hand - ranking.trumps);
        let top_cards = others.filter(|card| ranking.cards[card].above.is_empty()).len();
        let side_colours = ranking.colours.iter().map(|&cards| cards - ranking.trumps);
        let empty =
            side_colours.filter(|&cards| !cards.is_empty() && (cards & hand).is_empty()).count();
        out.push(self.beside_trumps.at([top_cards, empty]));
        if !ranking.trumps.is_empty() {
            out.extend([
                self.trump_length.at([trumps.len()]),
                self.trump_tops.at([tops(trumps, ranking)]),
            ]);
        }
    }

    /// The log of how likely a call is before any practice, beside a card. Each form is as likely as
    /// another, and among numbers each is less likely than the one before it.
    pub fn prior(&self, call: usize, lower_calls: usize, calls_of_its_form: usize) -> f32 {
        if self.calls[call].number.is_some() {
            -1.5 * libm::logf(lower_calls as f32 + 2.0)
        } else {
            -libm::logf(calls_of_its_form as f32)
        }
    }
}

/// Which of the four highest places in their colour some cards have, as a set.
fn tops(cards: CardSet, ranking: &CardOrder) -> usize {
    cards.places().fold(0, |tops, card| tops | 1 << ranking.cards[card].above.len().min(4)) & 15
}

impl CallValues {
    fn of_each_call(rules: &RuleSet) -> Vec<Self> {
        let vocabulary = &rules.vocabulary;
        let (mut all, mut first_value) = (Vec::new(), 0);
        let mut kinds = vocabulary.calls.forms.len()..;
        for (form, declared) in vocabulary.calls.forms.iter().enumerate() {
            let names_a_card =
                declared.parameters.iter().any(|own| own.ty.kind() == Some(Kind::Card));
            let is_told_apart = (2..=FEW_CALLS).contains(&declared.calls.len()) && !names_a_card;
            for call in declared.calls.clone() {
                let values = (first_value..).zip(&declared.parameters);
                let values =
                    Vec::from_iter(values.filter_map(|(place, own)| {
                        Some((place, own.ty.kind()?, own.by_call[call]))
                    }));
                let mut known = values.iter().filter(|&&(.., value)| value != NONE);
                all.push(Self {
                    form,
                    kind: if is_told_apart { kinds.next().unwrap_or(form) } else { form },
                    colour: known
                        .clone()
                        .find_map(|&(_, kind, value)| as_colour(kind, value, rules)),
                    number: known.find(|own| own.1 == Kind::Number).map(|own| own.2),
                    values,
                });
            }
            first_value += declared.parameters.len();
        }
        all
    }
}

/// A kind of the file's own may share names with the colours, as the strains of bridge do.
fn as_colour(kind: Kind, value: Value, rules: &RuleSet) -> Option<usize> {
    let vocabulary = &rules.vocabulary;
    if !matches!(kind, Kind::Colour | Kind::Own(_)) {
        return None;
    }
    let colours = vocabulary.conversion(kind, Kind::Colour, NONE);
    match colours[value as usize] {
        NONE => colours.iter().any(|&own| own != NONE).then_some(vocabulary.colours.len()),
        colour => Some(colour as usize),
    }
}
