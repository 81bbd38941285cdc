//! Reads the value of `md`: the dealer, and the hands from South on.

use crate::log::bridge::draft::{self, Drafted, RANKS, RecordDraft, SEATS, SUITS};

/// The seat that comes first in a deal, and that is dealer `1`.
const SOUTH: usize = 2;

/// One hand that is left out has the other cards. With more, the game is judged without hands.
pub fn read_deal(deal: &str, draft: &mut RecordDraft) -> Drafted {
    let dealer = deal.bytes().next().filter(|digit| (b'1'..=b'4').contains(digit));
    let dealer = dealer.ok_or_else(|| {
        draft.is_no(deal, "deal", "the dealer first, from `1` for South to `4` for East")
    })?;
    draft.give("dealer", SEATS[(SOUTH + usize::from(dealer - b'1')) % SEATS.len()], &deal[..1]);
    draft.begin_deal(deal);
    let written = deal[1..].trim_end_matches(',');
    if written.split(',').count() > SEATS.len() {
        return Err(draft.is_no(deal, "deal", "at most four hands, with commas between them"));
    }
    let (mut hands, mut dealt, mut missing) = (written.split(','), Vec::new(), Vec::new());
    for seat in (SOUTH..).take(SEATS.len()).map(|seat| seat % SEATS.len()) {
        match hands
            .next()
            .filter(|hand| hand.bytes().any(|byte| draft::suit(byte).is_none() && byte != b' '))
        {
            Some(hand) => read_hand(seat, hand, &mut dealt, draft)?,
            None => missing.push(seat),
        }
    }
    if let [seat] = missing[..] {
        draft.begin_hand(seat, deal);
        let deck = SUITS.iter().flat_map(|&suit| RANKS.map(|rank| [suit, rank]));
        deck.filter(|card| !dealt.contains(card)).for_each(|card| draft.deal(card, deal));
    }
    draft.end_deal(deal);
    Ok(())
}

fn read_hand(
    seat: usize,
    hand: &str,
    dealt: &mut Vec<[u8; 2]>,
    draft: &mut RecordDraft,
) -> Drafted {
    let suits = hand.bytes().filter_map(draft::suit).count();
    if suits > SUITS.len() && hand.len() - suits >= 2 * RANKS.len() {
        let message = "this hand has the cards of two";
        return Err(draft.mistake(hand, message, "put a comma between them"));
    }
    draft.begin_hand(seat, hand);
    let (mut rest, mut suit) = (hand.trim_start(), None);
    while let Some(letter) = rest.bytes().next() {
        let length = match (draft::suit(letter), suit.zip(draft::rank(rest))) {
            (Some(next), _) => {
                suit = Some(next);
                1
            }
            (None, Some((suit, (written, rank)))) => {
                draft.deal([suit, rank], written);
                dealt.push([suit, rank]);
                written.len()
            }
            (None, None) => {
                return Err(draft.is_no(
                    hand,
                    "hand",
                    "each suit's letter and then its ranks, as in `SAK2HQJDT98C76543`",
                ));
            }
        };
        rest = rest[length..].trim_start();
    }
    Ok(())
}
