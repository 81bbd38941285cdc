//! A rule file as it was written: nothing is resolved or checked yet.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

pub type Name = Spanned<String>;

#[derive(Debug, Default)]
pub struct File {
    pub declarations: Vec<Declaration>,
    pub examples: Vec<Example>,
    /// Every comment outside text that has a syntax error, in order, without its line break.
    pub comments: Vec<Span>,
    /// Words that a declaration with a syntax error may have meant to define.
    pub doubtful: Vec<String>,
}

#[derive(Debug)]
pub struct Declaration {
    /// The `///` lines above it, with paragraphs apart by a line break.
    pub doc: Option<String>,
    pub overrides: bool,
    /// Its first word, and all of it.
    pub span: Span,
    pub extent: Span,
    pub item: Item,
}

#[derive(Debug)]
pub enum Item {
    Game {
        name: Name,
        basis: Basis,
    },
    Part(Part),
    Figure(Picture),
    Definition(Name, Definition),
    NewValue(NewValue),
    Rule(Rule),
    Team(Team),
    Kind(OwnKind),
    Call(Call),
    Phase(Phase),
    Offer(Offer),
    /// The calls whose values only their player sees, and the givens that lie face down.
    Secret(Vec<Name>),
    Show(Vec<Shown>),
    /// For a part, the name is its title.
    Drop(Dropped, Name),
}

#[derive(Clone, Copy, Debug)]
pub enum Dropped {
    Rule,
    Figure,
    Call,
    Phase,
    Offer,
    Secret,
    Show,
    Part,
}

#[derive(Debug)]
pub enum Basis {
    Plays(Name),
    /// The name of a game, or a path.
    Extends(Name),
}

/// A declaration that a game has at most one of.
#[derive(Debug)]
pub enum Part {
    Players(Players),
    SittingOut(Expression),
    Colours(Vec<Colour>),
    Numbers(Vec<Numbers>),
    /// Cards with no colour, each with its number if it has one.
    Cards(Vec<(Coded, Option<Spanned<i64>>)>),
    Copies(Vec<CardCopies>),
    CardColour(Expression),
    RoundColour(Expression),
    Hands(Name, Vec<Update>),
    Deal {
        each: Expression,
        shares: Vec<(Expression, Name)>,
    },
    Leader {
        first: Expression,
        next: Expression,
    },
    Winner(Expression),
    Score(Expression),
    ScoreWins {
        is_lowest: bool,
    },
    WonBy(Expression),
    Match(Match),
    /// Who chooses the cards of some players.
    Chooser {
        who: Expression,
        whose: Expression,
    },
    /// A game has one for each moment; `title` is `ends` and that moment.
    Ends {
        title: String,
        moment: Name,
        when: Expression,
    },
    EndsWhenStuck,
    Columns(Expression),
    Preview(Expression),
    Stack {
        optional: bool,
        rows: Vec<Name>,
    },
}

impl Part {
    /// The words that it starts with.
    pub fn title(&self) -> &str {
        match self {
            Self::Players(_) => "players",
            Self::SittingOut(_) => "sitting out",
            Self::Colours(_) => "colours",
            Self::Numbers(_) => "numbers",
            Self::Cards(_) => "cards",
            Self::Copies(_) => "copies",
            Self::CardColour(_) => "colour of card",
            Self::RoundColour(_) => "colour of round",
            Self::Hands(..) => "hands",
            Self::Deal { .. } => "deal",
            Self::Leader { .. } => "leader",
            Self::Winner(_) => "winner",
            Self::Score(_) => "score",
            Self::ScoreWins { .. } => "score wins",
            Self::WonBy(_) => "won by",
            Self::Match(_) => "match",
            Self::Chooser { .. } => "chooser",
            Self::Ends { title, .. } => title,
            Self::EndsWhenStuck => "ends when stuck",
            Self::Columns(_) => "columns",
            Self::Preview(_) => "preview",
            Self::Stack { .. } => "stack",
        }
    }
}

#[derive(Debug)]
pub struct Players {
    pub names: Vec<Name>,
    /// Nothing, if they all play.
    pub counts: Option<PlayerCounts>,
}

#[derive(Debug)]
pub struct PlayerCounts {
    /// The fewest and the most.
    pub range: Spanned<(i64, i64)>,
    pub usual: Spanned<i64>,
}

/// How many there are of every card, or of those with some name.
#[derive(Debug)]
pub struct CardCopies {
    pub count: Spanned<i64>,
    pub of: Option<Name>,
    pub guard: Option<Expression>,
}

#[derive(Debug)]
pub struct Colour {
    pub name: Name,
    /// Nothing, if it has no cards.
    pub code: Option<Name>,
    /// The first and the last of each run of its own numbers. Without any, it has the game's.
    pub numbers: Vec<(Name, Name)>,
}

#[derive(Debug)]
pub struct Team {
    pub name: Name,
    /// Without any, it has whoever is in no other.
    pub members: Vec<Expression>,
}

#[derive(Debug)]
pub struct OwnKind {
    pub name: Name,
    /// Each value's name, and how a call writes it.
    pub members: Vec<(Name, Option<Name>)>,
}

#[derive(Debug)]
pub struct Call {
    pub name: Name,
    pub parameters: Vec<(Name, Annotation)>,
    pub written: Option<Spanned<Vec<Piece>>>,
}

#[derive(Debug)]
pub struct Phase {
    pub name: Name,
    pub before: Option<Name>,
    pub timing: Timing,
    pub when: Option<Expression>,
    pub takes: Vec<Name>,
    pub first: Expression,
    pub next: Option<Expression>,
    pub until: Option<Expression>,
}

/// When a phase is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Once, before the first round.
    Opening,
    BeforeRound,
    /// After each card that stands, and before its round gets a winner.
    AfterMove,
    AfterRound,
}

#[derive(Debug)]
pub struct Offer {
    pub calls: Vec<Name>,
    pub when: Option<Expression>,
    /// What it stands for, once it has turned out to offer the hold of a well.
    pub hold: std::sync::OnceLock<Vec<Declaration>>,
}

#[derive(Debug)]
pub struct Shown {
    /// What it is shown as. For `hand of`, that is the word `hand`.
    pub label: Name,
    /// For `hand of`, whose hands.
    pub value: Expression,
    pub is_hand: bool,
    /// Who sees it, if not all do.
    pub audience: Option<Expression>,
    pub guard: Option<Expression>,
}

#[derive(Debug)]
pub struct Match {
    pub kept: Vec<Name>,
    pub givens: Vec<EachDeal>,
    pub until: Expression,
}

/// A given that a match sets.
#[derive(Debug)]
pub struct EachDeal {
    pub given: NewValue,
    /// Whether it is left to the log in the first deal.
    pub is_later: bool,
}

/// A name, and how a card writes it.
#[derive(Debug)]
pub struct Coded {
    pub name: Name,
    pub code: Name,
}

#[derive(Debug)]
pub enum Numbers {
    Run(Spanned<(i64, i64)>),
    Named(Coded),
}

#[derive(Debug)]
pub struct Picture {
    pub name: Name,
    /// From the top down.
    pub rows: Vec<Name>,
}

/// A declaration that gives expressions a name to use.
#[derive(Debug)]
pub enum Definition {
    Setting { annotation: Option<Annotation>, value: Expression },
    Given(Stored),
    Let { parameters: Vec<(Name, Annotation)>, body: Expression },
    Remember(Stored, Vec<Update>),
    Pile { is_ordered: bool, updates: Vec<Update> },
}

impl Definition {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Setting { .. } => "setting",
            Self::Given(_) => "given",
            Self::Let { .. } => "let",
            Self::Remember(..) => "remember",
            Self::Pile { .. } => "pile",
        }
    }
}

/// A value that is kept for the length of a game.
#[derive(Debug)]
pub struct Stored {
    pub annotation: Annotation,
    /// The kinds that it has a value for each of.
    pub per: Vec<Name>,
    pub value: Option<Expression>,
}

#[derive(Debug)]
pub struct NewValue {
    pub name: Name,
    pub value: Expression,
}

pub type Annotation = Spanned<TypeName>;

#[derive(Debug)]
pub enum TypeName {
    One(Name),
    Maybe(Name),
    Set(Name),
    Bounds { low: Expression, high: Option<Expression>, optional: bool },
}

#[derive(Debug)]
pub struct Update {
    pub moment: Name,
    pub change: Spanned<Change>,
    /// The word `underneath`, if it is there.
    pub underneath: Option<Span>,
    pub subjects: Vec<Subject>,
    pub guard: Option<Expression>,
    pub because: Option<Message>,
}

#[derive(Debug)]
pub enum Change {
    Add(Expression),
    Remove(Expression),
    Assign(Expression),
    Clear,
    /// From the pile of that name.
    Draw(Name),
}

/// Whom a rule or an update is about.
#[derive(Debug)]
pub enum Subject {
    /// A variable, and what it goes through if that is not the players.
    Each(Name, Option<Expression>),
    One(Expression),
}

impl Subject {
    pub fn span(&self) -> Span {
        match self {
            Self::Each(name, _) => name.span,
            Self::One(player) => player.span,
        }
    }
}

/// The clauses are optional because an override gives only those that differ.
#[derive(Debug)]
pub struct Rule {
    pub name: Name,
    pub promise: bool,
    pub moment: Option<Name>,
    pub subjects: Vec<Subject>,
    pub when: Option<Expression>,
    pub say: Option<Message>,
    pub then: Option<Name>,
}

#[derive(Debug)]
pub enum Message {
    Template(Vec<Piece>),
    If(Expression, Box<Message>, Box<Message>),
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Value(Expression),
}

#[derive(Debug)]
pub struct Expression {
    pub form: Box<Form>,
    /// With any brackets around it, and without.
    pub span: Span,
    pub bare: Span,
    /// Kept so that a tree too deep to walk or drop is never built.
    pub depth: usize,
}

#[derive(Debug)]
pub enum Form {
    Number(i64),
    Truth(bool),
    None,
    /// A figure or a call.
    Text(String),
    Name(String),
    Set(Vec<Expression>),
    Field(Expression, Name),
    Index(Expression, Expression),
    Application(Name, Vec<Expression>),
    Not(Expression),
    Negative(Expression),
    Binary(Spanned<Operator>, Expression, Expression),
    If(Expression, Expression, Expression),
    Breaks(Name),
    Quantified(Quantified),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Otherwise,
    Or,
    And,
    Compare(Comparison),
    In,
    NotIn,
    Range,
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    /// Nothing, for an overflow or a divisor of 0.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div_euclid(b),
            Self::Remainder => a.checked_rem_euclid(b),
        }
    }
}

#[derive(Debug)]
pub struct Quantified {
    pub quantifier: Quantifier,
    pub variable: Name,
    pub collection: Expression,
    pub filter: Option<Expression>,
    pub body: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
    Count,
    Sum,
    Highest,
    Lowest,
    Best,
    First,
    Last,
    /// `set of`.
    Collect,
}

#[derive(Debug)]
pub struct Example {
    pub title: Name,
    pub extent: Span,
    pub lines: Vec<ExampleLine>,
}

#[derive(Debug)]
pub enum ExampleLine {
    /// A round, or one move in a well: its words, in the groups that commas make.
    Moves(Vec<Vec<Name>>),
    /// The number of the deal that begins here.
    Deal(Name),
    Totals(Vec<(Name, Name)>),
    /// A rule that is expected to apply to a move or a call of the last line of them.
    Mark {
        word: usize,
        rule: Name,
    },
    /// Each is one call, with single spaces.
    Calls(Vec<Name>),
    Set(NewValue),
    /// The words of a value, in the groups that commas make.
    Given(Name, Vec<Vec<Name>>),
    Hand(Name, Vec<Name>),
    Pile(Name, Vec<Name>),
    Stack(Spanned<Vec<Name>>),
    Score(Name),
    Winners(Spanned<Vec<Name>>),
    Scores(Vec<(Name, Name)>),
    Lines(Name),
    /// A rule that is expected to apply where there is no move to mark.
    At {
        moment: Name,
        rule: Name,
    },
}
