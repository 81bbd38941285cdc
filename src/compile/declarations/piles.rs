//! Updates that draw from a pile in order, or that change one.

use crate::compile::checker::Checker;
use crate::compile::expressions::stored::top_of;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, Op, Register, Type};
use crate::model::{Change, Draw, Fact, OrderedPile, PileWork, Subject, Update, Whose};
use crate::source::Span;
use crate::syntax::tree::{self, Name};
use crate::wording::quoted;

/// What drawing does to a fact of some type: a set gains the top card, and a card becomes it.
pub fn check_draw(
    checker: &mut Checker,
    name: &Name,
    ty: Type,
    span: Span,
) -> Option<(Change, Expr)> {
    let pile = pile_to_draw_from(checker, name)?;
    match ty {
        Type::Set(Kind::Card) => Some((Change::Include, top_as_a_set(checker, &pile, span))),
        Type::Maybe(Kind::Card) => Some((Change::Assign, top_of(pile.order).expr)),
        _ => {
            let message = format!("a card cannot be drawn into {}", checker.describe(ty));
            let help = "draw into `hands`, a pile, a `set of card`, or a `card?`, as the pile may be empty";
            checker.refuse(Code::Type, span, message, help)
        }
    }
}

fn pile_to_draw_from(checker: &mut Checker, name: &Name) -> Option<OrderedPile> {
    let entry =
        checker.definition("pile", name, |checker, own| checker.ordered_pile(own).is_some())?;
    checker.ordered_pile(entry.name).cloned().or_else(|| {
        let message = format!("{} has no top card to draw", quoted(entry.name));
        let help = format!("declare it as `pile {} in order`", entry.name);
        checker.refuse(Code::Type, name.span, message, help)
    })
}

fn top_as_a_set(checker: &Checker, pile: &OrderedPile, span: Span) -> Expr {
    let set = top_of(pile.order).as_set(Kind::Card, span, &checker.vocabulary);
    set.expect("a card makes a set of cards")
}

/// Completes an update that has to do with a pile in order. `facts` has the register of each fact.
pub fn add_pile_work(
    checker: &mut Checker,
    written: &tree::Update,
    fact: &Fact,
    facts: &[Register],
    mut update: Update,
) -> Option<Update> {
    let own = checker
        .ordered_pile(&fact.name)
        .map(|pile| pile.order)
        .filter(|own| own.set == fact.register);
    if let (Some(span), None) = (written.underneath, own) {
        let message = format!("the cards of {} lie in no order", quoted(&fact.name));
        let help = "remove `underneath`, or declare a pile `in order`";
        return checker.refuse(Code::Type, span, message, help);
    }
    if own.is_some() {
        require_one_card(checker, &written.change, &update)?;
    }
    let draw = match &written.change.value {
        tree::Change::Draw(name) if name.value == fact.name => {
            let help = "draw the card into a fact, and add that to the pile";
            return checker.refuse(
                Code::Declaration,
                name.span,
                "a pile cannot draw from itself",
                help,
            );
        }
        tree::Change::Draw(name) => Some(draw(checker, name, facts, update.span)?),
        _ => None,
    };
    if own.is_some() || draw.is_some() {
        let (underneath, deck) =
            (written.underneath.is_some(), checker.vocabulary.deck.as_slice().into());
        update.pile_work = Some(Box::new(PileWork { own, underneath, deck, draw }));
    }
    Some(update)
}

/// Several cards at once would have no order among themselves.
fn require_one_card(
    checker: &mut Checker,
    change: &tree::Spanned<tree::Change>,
    update: &Update,
) -> Option<()> {
    let is_one_card = match *update.value.op() {
        Op::Constant(set) => set.count_ones() <= 1,
        ref op => matches!(op, Op::Singleton(_)),
    };
    if is_one_card && !matches!(change.value, tree::Change::Assign(_)) {
        return Some(());
    }
    let help = "write `add c for each c in …`, or the same with `remove`";
    checker.refuse(Code::Type, change.span, "a pile in order changes by one card at a time", help)
}

fn draw(checker: &Checker, name: &Name, facts: &[Register], span: Span) -> Option<Draw> {
    let pile = checker.ordered_pile(&name.value)?.clone();
    let deck = checker.vocabulary.deck.as_slice().into();
    let removal = Update {
        fact: facts.iter().position(|&register| register == pile.order.set)?,
        register: pile.order.set,
        subject: Subject { whose: Whose::Nobody, each: Vec::new() },
        guard: None,
        change: Change::Exclude,
        value: top_as_a_set(checker, &pile, span),
        copies: checker.vocabulary.copies.clone(),
        because: None,
        pile_work: Some(Box::new(PileWork {
            own: Some(pile.order),
            underneath: false,
            deck,
            draw: None,
        })),
        span,
    };
    Some(Draw { pile, removal })
}
