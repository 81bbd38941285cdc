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
    #[cfg_attr(not(test), expect(dead_code, reason = "for editors"))]
    pub extent: Span,
    pub item: Item,
}

#[derive(Debug)]
pub enum Item {
    Game { name: Name, basis: Basis },
    Part(Part),
    Figure(Picture),
    Definition(Name, Definition),
    NewValue(NewValue),
    Rule(Rule),
    DropRule(Name),
    DropFigure(Name),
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
    Players(Vec<Name>),
    Colours(Vec<Coded>),
    Numbers(Vec<Numbers>),
    Hands(Name),
    Leader { first: Expression, next: Expression },
    Winner(Expression),
    Score(Expression),
    Columns(Expression),
}

impl Part {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Players(_) => "players",
            Self::Colours(_) => "colours",
            Self::Numbers(_) => "numbers",
            Self::Hands(_) => "hands",
            Self::Leader { .. } => "leader",
            Self::Winner(_) => "winner",
            Self::Score(_) => "score",
            Self::Columns(_) => "columns",
        }
    }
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
}

impl Definition {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Setting { .. } => "setting",
            Self::Given(_) => "given",
            Self::Let { .. } => "let",
            Self::Remember(..) => "remember",
        }
    }
}

/// A value that is kept for the length of a game.
#[derive(Debug)]
pub struct Stored {
    pub annotation: Annotation,
    pub per_player: Option<Span>,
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
    Bounds(Expression, Option<Expression>),
}

#[derive(Debug)]
pub struct Update {
    pub moment: Name,
    pub change: Spanned<Change>,
    pub subject: Option<Subject>,
    pub guard: Option<Expression>,
    pub because: Option<Message>,
}

#[derive(Debug)]
pub enum Change {
    Add(Expression),
    Remove(Expression),
    Assign(Expression),
    Clear,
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
    pub subject: Option<Subject>,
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
    Figure(String),
    Name(String),
    Set(Vec<Expression>),
    Field(Expression, Name),
    Index(Expression, Expression),
    Call(Name, Vec<Expression>),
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
}

#[derive(Debug)]
pub struct Example {
    pub title: Name,
    #[expect(dead_code, reason = "for editors")]
    pub extent: Span,
    pub lines: Vec<ExampleLine>,
}

#[derive(Debug)]
pub enum ExampleLine {
    /// A round of cards, or one move in a well.
    Moves(Vec<Name>),
    /// A rule that is expected to apply to a word of the last line of moves.
    Mark {
        word: usize,
        rule: Name,
    },
    Set(NewValue),
    /// The words of a value, in the groups that commas make.
    Given(Name, Vec<Vec<Name>>),
    Hand(Name, Vec<Name>),
    Winners(Spanned<Vec<Name>>),
    Scores(Vec<(Name, Name)>),
    Lines(Name),
    /// A rule that is expected to apply where there is no move to mark.
    At {
        moment: Name,
        rule: Name,
    },
}
