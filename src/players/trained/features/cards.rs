//! The features of the round and the hand, and those of one card.

use super::numbering::{Family, Feature, FeatureAxis, FeatureScope, Numbering, bucket};
use super::points::Points;
use super::ranking::lay;
use super::situation::Situation;
use crate::eval::{CardSet, Expr, Field, Kind, Machine, Op, Register, Seat, Value, Vocabulary};
use crate::model::{Hands, RuleSet, Update};

/// What a card would do to the round.
const LOSES: usize = 0;
const WINS: usize = 1;
const LEADS: usize = 2;
/// A card that a call names is not laid.
const IS_NAMED: usize = 3;

pub struct CardFeatures {
    points: Option<Points>,

    /// The seat's place in the round, how far away whoever is winning it sits, and whether that is an ally.
    place: Family<3>,
    hand_size: Family<1>,
    /// For each seat that is still to play: how far away it sits, whether it lacks the round's colour,
    /// and whether it lacks trumps.
    later_seat: Family<3>,
    /// The unseen cards above the one that is winning, and whether that is a trump.
    winning_card: Family<2>,
    /// The seat's trumps, and the unseen ones.
    trumps: Family<2>,
    /// The seat's cards that no unseen card of their colour beats, and those that beat none.
    sure_winners: Family<1>,
    sure_losers: Family<1>,
    points_in_the_round: Family<1>,
    /// How many of the dearest cards are in the hand, unseen, and in the round.
    dearest: Family<3>,

    /// Nothing, where only its rank and colour can matter.
    which_card: Option<Family<2>>,
    /// What it would do, whether it follows the lead, whether it is a trump, and the seat's place.
    effect: Family<4>,
    /// The unseen cards of its colour above it, or below it, with what it would do.
    unseen_above: Family<2>,
    unseen_below: Family<2>,
    /// The seat's own cards above it and below it, and whether they are trumps.
    own_around: Family<3>,
    /// The unseen cards of its colour that are above all of the seat's, and below all of them.
    unseen_beyond: Family<2>,
    /// For a lead: how far away a seat sits that lacks its colour, and whether that lacks trumps too.
    lacked_by: Family<2>,
    points_of_the_card: Family<2>,
    /// Whether a dearest card of its colour is unseen above it, unseen below it, or in the hand.
    dearest_nearby: Family<4>,
    /// For an open hand that is still to play: how far away it sits, what the card would do, the
    /// hand's length in the round's colour, and [how well it can answer](answer_of).
    open_hand: Option<Family<4>>,
}

impl CardFeatures {
    pub fn new(rules: &RuleSet, numbering: &mut Numbering) -> Self {
        use FeatureScope::{Card, Identity, Turn};
        let (vocabulary, players) = (&rules.vocabulary, rules.vocabulary.players.len());
        let (count, flag, seat) =
            (FeatureAxis::count, FeatureAxis::flag, || FeatureAxis::seat(players));
        let effects = ["loses", "wins", "leads", "is named"];
        let effect = || FeatureAxis::among("effect", effects);
        let place = || FeatureAxis::among("place", 0..players);
        let winner = FeatureAxis { name: "winning", ..seat().or(["nobody"]) };
        let dearest = ["held", "unseen", "laid"].map(|name| count(name, 3));
        let [above, below, held] = ["dearest_above", "dearest_below", "dearest_held"].map(flag);
        let answer = [
            seat().repeated(),
            FeatureAxis::among("effect_on_open_hand", &effects[..IS_NAMED]),
            count("open_length", 4),
            FeatureAxis::among("open_answer", ["none", "some", "sure"]),
        ];
        Self {
            points: Points::of(rules),
            place: numbering.family(Turn, "round", [place(), winner, flag("is_ally")]),
            hand_size: numbering.family(Turn, "hand", [count("cards", 20)]),
            later_seat: numbering.family(
                Turn,
                "still_to_play",
                [seat(), flag("lacks_colour"), flag("lacks_trumps")],
            ),
            winning_card: numbering.family(
                Turn,
                "winning_card",
                [count("unseen_above", 8), flag("is_trump")],
            ),
            trumps: numbering.family(Turn, "trumps", [count("held", 7), count("unseen", 8)]),
            sure_winners: numbering.family(Turn, "sure_winners", [count("cards", 7)]),
            sure_losers: numbering.family(Turn, "sure_losers", [count("cards", 7)]),
            points_in_the_round: numbering.family(
                Turn,
                "in_the_round",
                [FeatureAxis::amount("points")],
            ),
            dearest: numbering.family(Turn, "dearest_cards", dearest),
            which_card: tells_cards_apart(rules).then(|| {
                numbering.family(Identity, "card", [each_card(vocabulary), flag("is_named")])
            }),
            effect: numbering.family(
                Card,
                "effect",
                [effect(), flag("follows"), flag("is_trump"), place()],
            ),
            unseen_above: numbering.family(Card, "above", [count("unseen_above", 10), effect()]),
            unseen_below: numbering.family(Card, "below", [count("unseen_below", 10), effect()]),
            own_around: numbering.family(
                Card,
                "around",
                [count("held_above", 5), count("held_below", 5), flag("is_trump")],
            ),
            unseen_beyond: numbering.family(
                Card,
                "beyond",
                [count("unseen_above_the_hand", 5), count("unseen_below_the_hand", 5)],
            ),
            lacked_by: numbering.family(
                Card,
                "lacked",
                [seat().repeated(), FeatureAxis::among("lacks", ["its colour", "trumps too"])],
            ),
            points_of_the_card: numbering.family(
                Card,
                "worth",
                [FeatureAxis::amount("points"), effect()],
            ),
            dearest_nearby: numbering.family(Card, "dearest", [above, below, held, effect()]),
            open_hand: rules.sight.opens_hands().then(|| numbering.family(Card, "open", answer)),
        }
    }

    pub fn of_the_turn(&self, now: &Situation, scratch: &mut Machine, out: &mut Vec<Feature>) {
        let Situation { hand, unseen, plays, ranking, .. } = *now;
        let winner = winner_of(plays, now.rules, scratch);
        let winning = winner.map_or(now.players(), |winner| now.distance(winner.index()));
        let is_ours = winner.map_or(0, |winner| now.is_ally(winner.index()));
        out.push(self.place.at([plays.len(), winning, is_ours]));
        out.push(self.hand_size.at([hand.len()]));
        if let Some(colour) = now.led_colour() {
            for distance in 1..now.players().saturating_sub(plays.len()) {
                let player = now.player_at(distance);
                out.push(self.later_seat.at([
                    distance,
                    now.lacks(player, colour),
                    lacks_trumps(now, player),
                ]));
            }
        }
        if let Some(&play) = plays.iter().find(|&&play| Some(Seat::of_play(play)) == winner) {
            let card = Kind::Play.index_of(play);
            out.push(
                self.winning_card
                    .at([(unseen & ranking.cards[card].above).len(), ranking.is_trump(card)]),
            );
        }
        if !ranking.trumps.is_empty() {
            out.push(self.trumps.at([hand, unseen].map(|cards| (cards & ranking.trumps).len())));
        }
        let (mut winners, mut losers) = (0, 0);
        for card in hand.places() {
            winners += usize::from((unseen & ranking.cards[card].above).is_empty());
            losers += usize::from((unseen & ranking.cards[card].below).is_empty());
        }
        out.extend([self.sure_winners.at([winners]), self.sure_losers.at([losers])]);
        if let Some(Points { of_card, dearest }) = &self.points {
            let laid = plays.iter().map(|&play| Kind::Play.index_of(play));
            let points = laid.clone().map(|card| of_card[card]).sum();
            out.push(self.points_in_the_round.at([bucket(points)]));
            let places = [hand, unseen, CardSet::from_iter(laid)];
            out.push(self.dearest.at(places.map(|cards| (cards & *dearest).len())));
        }
    }

    /// `scratch` has the plays of the round.
    pub fn of_laying(
        &self,
        card: usize,
        now: &Situation,
        scratch: &mut Machine,
        out: &mut Vec<Feature>,
    ) {
        let effect = if now.plays.is_empty() {
            let colour = now.ranking.cards[card].colour;
            for distance in 1..now.players() {
                let player = now.player_at(distance);
                if now.lacks(player, colour) == 1 {
                    out.push(self.lacked_by.at([distance, lacks_trumps(now, player)]));
                }
            }
            LEADS
        } else if would_win(card, now, scratch) {
            WINS
        } else {
            LOSES
        };
        self.of_a_card(card, effect, now, out);

        let Some(open_hand) = self.open_hand else { return };
        let colour = now.led_colour().unwrap_or(now.ranking.cards[card].colour);
        for distance in 1..now.players().saturating_sub(now.plays.len()) {
            let hand = now.seen.hand(Seat::new(now.player_at(distance))).unwrap_or_default();
            if !hand.is_empty() {
                let length = (hand & now.ranking.colours[colour]).len();
                let answer = answer_of(hand, card, colour, now);
                out.push(open_hand.at([distance, effect, length, answer]));
            }
        }
    }

    pub fn of_naming(&self, card: usize, now: &Situation, out: &mut Vec<Feature>) {
        self.of_a_card(card, IS_NAMED, now, out);
    }

    #[inline]
    fn of_a_card(&self, card: usize, effect: usize, now: &Situation, out: &mut Vec<Feature>) {
        let Situation { hand, unseen, ranking, .. } = *now;
        let (ranked, is_trump) = (&ranking.cards[card], ranking.is_trump(card));
        let follows = usize::from(now.led_colour().is_none_or(|led| led == ranked.colour));
        let of_its_colour = ranking.colours[ranked.colour];
        if let Some(which_card) = self.which_card {
            out.push(which_card.at([card, usize::from(effect == IS_NAMED)]));
        }
        out.extend_from_slice(&[
            self.effect.at([effect, follows, is_trump, now.plays.len()]),
            self.unseen_above.at([(unseen & ranked.above).len(), effect]),
            self.unseen_below.at([(unseen & ranked.below).len(), effect]),
            self.own_around.at([
                (hand & ranked.above).len(),
                (hand & ranked.below).len(),
                is_trump,
            ]),
            self.unseen_beyond.at(now.unseen_beyond(card)),
        ]);
        if let Some(Points { of_card, dearest }) = &self.points {
            out.push(self.points_of_the_card.at([bucket(of_card[card]), effect]));
            let near = [unseen & ranked.above, unseen & ranked.below, hand & of_its_colour];
            let [above, below, held] =
                near.map(|cards| usize::from(!(cards & *dearest).is_empty()));
            if above + below + held > 0 {
                out.push(self.dearest_nearby.at([above, below, held, effect]));
            }
        }
    }
}

/// By its place in the deck. A second copy has its number after its name.
pub fn each_card(vocabulary: &Vocabulary) -> FeatureAxis {
    let label = |place: usize| {
        let first = Kind::Card.index_of(vocabulary.deck[place]);
        match (vocabulary.card_name(first), place - first) {
            (name, 0) => name.to_owned(),
            (name, earlier) => format!("{name} #{}", earlier + 1),
        }
    };
    FeatureAxis::among("card", (0..vocabulary.deck.len()).map(label))
}

/// Whether anything but the `winner` looks at a card's number, or names a card.
fn tells_cards_apart(rules: &RuleSet) -> bool {
    let is_a_card = |expr: &Expr| matches!(expr.op(), Op::Field(Field::CARD | Field::INDEX, _));
    let mut does = rules.hands() == Hands::Unused;
    for (_, stage) in rules.stages.iter() {
        let of_rules = stage.rules.iter().flat_map(|rule| rule.inputs());
        let of_updates = stage.updates.iter().flat_map(Update::inputs);
        for expr in of_rules.chain(of_updates).chain(stage.ends.iter().map(|(when, _)| when)) {
            expr.walk(&mut |op| match op {
                Op::Field(Field::NUMBER, _) => does = true,
                Op::Compare(_, a, b) | Op::Member(a, b) => {
                    does |= is_a_card(a) && b.as_constant().is_some();
                }
                _ => {}
            });
        }
    }
    does
}

/// 0 if a hand has nothing that beats a card, 2 if it has something that nobody else can beat in
/// turn, and else 1. It is taken to follow the round's colour if it can, and else to trump.
fn answer_of(hand: CardSet, card: usize, colour: usize, now: &Situation) -> usize {
    let ranking = now.ranking;
    let following = hand & ranking.colours[colour];
    let playable = if following.is_empty() { hand & ranking.trumps } else { following };
    let ruffs = if ranking.is_trump(card) == 1 { CardSet::EMPTY } else { ranking.trumps };
    let beating = playable & (ranking.cards[card].above | ruffs);
    let is_best = |own: usize| (ranking.cards[own].above & (now.unseen - hand)).is_empty();
    beating.places().map(|own| 1 + usize::from(is_best(own))).max().unwrap_or(0)
}

fn lacks_trumps(now: &Situation, player: usize) -> usize {
    let trump = now.ranking.trumps.places().next().map(|card| now.ranking.cards[card].colour);
    trump.map_or(0, |colour| now.lacks(player, colour))
}

/// If the round ended with these plays, which are left in `scratch`.
fn winner_of(plays: &[Value], rules: &RuleSet, scratch: &mut Machine) -> Option<Seat> {
    if plays.is_empty() {
        return None;
    }
    lay(plays, scratch);
    Seat::from_value(rules.tricks()?.winner.eval_quietly(scratch)?)
}

/// If the round ended with this card.
#[inline]
fn would_win(card: usize, now: &Situation, scratch: &mut Machine) -> bool {
    let play = now.rules.vocabulary.deck[card] | Field::PLAYER.holding(now.seat.value());
    scratch[Register::PLAYS.plus(now.plays.len())] = play;
    scratch[Register::STANDING] = now.plays.len() as Value + 1;
    let winner = now.rules.tricks().and_then(|tricks| tricks.winner.eval_quietly(scratch));
    winner == Some(now.seat.value())
}
