//! Where each `?` stands, which decides the form of its literal.

use super::{Token, TokenKind};

/// Their arguments are not SQL.
const COMMANDS: &[&str] = &["SET", "RESET", "ADD", "LIST", "DFS"];
const STORING_VERBS: &[&str] = &["INSERT", "UPSERT", "UPDATE", "MERGE"];
const SET_OPERATORS: &[&str] = &["UNION", "INTERSECT", "EXCEPT", "MINUS"];
const CLAUSES: &str = "FROM WHERE GROUP HAVING ORDER SORT CLUSTER DISTRIBUTE WINDOW LATERAL";
const WORD_OPERATORS: &str = "AND OR NOT IS IN BETWEEN LIKE ILIKE RLIKE REGEXP DIV AT COLLATE";
const BEFORE_CONSTANT: &str = "COMMENT LOCATION INPATH DIRECTORY INTERVAL DATE TIMESTAMP ESCAPE";
const BEFORE_CONSTANTS: &str =
    "PARTITION TABLESAMPLE TBLPROPERTIES SERDEPROPERTIES DBPROPERTIES PROPERTIES OPTIONS";
/// These refuse a BIGINT as any argument.
const TAKE_INT: &str = "INTERVAL SPACE NTILE FACTORIAL MAKE_DATE MAKE_TIMESTAMP MAKE_INTERVAL \
    TIMESTAMPADD DATEADD ELT STACK DATE_FROM_UNIX_DATE";
/// These refuse one after their first argument.
const TAKE_INT_LATER: &str = "DATE_ADD DATE_SUB ADD_MONTHS SUBSTR SUBSTRING SUBSTRING_INDEX LEFT \
    RIGHT LPAD RPAD REPEAT LOCATE SPLIT SPLIT_PART REGEXP_EXTRACT ROUND BROUND TRUNC CONV SHA2 \
    FORMAT_NUMBER SHIFTLEFT SHIFTRIGHT SHIFTRIGHTUNSIGNED ELEMENT_AT SLICE ARRAY_REPEAT LAG LEAD \
    NTH_VALUE";
/// Their result has their arguments' type.
const KEEP_TYPE: &str = "COALESCE NVL IFNULL NULLIF IF GREATEST LEAST ABS";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// In the argument of a command such as `SET`.
    Command,
    /// Where the grammar takes a number or a string, and no expression.
    Constant,
    /// After `LIMIT` or `OFFSET`.
    Count,
    /// A whole column of the query's result, so that the application sees its type.
    Column,
    /// A whole value that goes into a table's column.
    Stored,
    /// An operand of `+`, `-` or `*`.
    Operand(Arithmetic),
    /// Anywhere else, where what stands beside it decides how it is read.
    Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arithmetic {
    /// Whether the result goes where a BIGINT is refused.
    pub needs_int: bool,
    pub is_with_interval: bool,
    /// Whether it reaches the operator through a function such as `coalesce`.
    pub is_indirect: bool,
    /// If it is a term of a sum, and so may count a date's days: the constants that multiply it.
    pub term_factor: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Clause {
    #[default]
    Other,
    Select,
    Values,
    Row,
    Assignments,
    Constants,
    Count,
}

/// What holds inside one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Scope {
    clause: Clause,
    needs_int: bool,
    needs_int_later: bool,
    /// The call around it that keeps its arguments' type, from its name to its `)`.
    call: Option<(usize, usize)>,
}

/// One for each marker, in order.
pub(super) fn places(code: &[Token<'_>]) -> Vec<Place> {
    let statements = code.split(|token| token.is_symbol(';'));
    statements.flat_map(in_statement).collect()
}

fn in_statement(code: &[Token<'_>]) -> Vec<Place> {
    let has = |words| code.iter().any(|token| token.is_any(words));
    let starts_with = |words| code.first().is_some_and(|verb| verb.is_any(words));
    if starts_with(COMMANDS) {
        let markers = code.iter().filter(|token| token.is_symbol('?'));
        return markers.map(|_| Place::Command).collect();
    }
    let whole_value = if has(STORING_VERBS) {
        Place::Stored
    } else if starts_with(&["SELECT", "WITH"]) && !has(SET_OPERATORS) {
        Place::Column
    } else {
        Place::Expression
    };
    let ends = closing_parentheses(code);
    let (mut scope, mut outer, mut places) = (Scope::default(), Vec::new(), Vec::new());
    for (at, token) in code.iter().enumerate() {
        if token.is_symbol('?') {
            let is_result = match scope.clause {
                Clause::Select => outer.is_empty(),
                Clause::Row | Clause::Assignments => whole_value == Place::Stored,
                _ => false,
            };
            let is_whole = is_result && stands_alone(code, at, scope.clause);
            places.push(if is_whole {
                whole_value
            } else {
                scope.place(code, at)
            });
        } else if is_one_of(Some(token), "([") {
            let inner = scope.entered(code, at, ends[at]);
            outer.push(std::mem::replace(&mut scope, inner));
        } else if is_one_of(Some(token), ")]") {
            scope = outer.pop().unwrap_or_default();
        } else {
            scope.pass(code, at);
        }
    }
    places
}

/// For each `(`, where its `)` is.
fn closing_parentheses(code: &[Token<'_>]) -> Vec<usize> {
    let (mut ends, mut open) = (vec![code.len(); code.len()], Vec::new());
    for (at, token) in code.iter().enumerate() {
        if token.is_symbol('(') {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| token.is_symbol(')')) {
            ends[start] = at;
        }
    }
    ends
}

impl Scope {
    fn entered(self, code: &[Token<'_>], at: usize, end: usize) -> Self {
        let name = before(code, at);
        let is_group = name.is_none_or(|token| token.kind == TokenKind::Symbol);
        let starts_row = is_listed(name, "VALUES") || is_one_of(name, ",");
        Self {
            clause: match self.clause {
                _ if is_listed(name, BEFORE_CONSTANTS) => Clause::Constants,
                Clause::Values if starts_row => Clause::Row,
                Clause::Count => Clause::Count,
                _ => Clause::Other,
            },
            needs_int: code[at].is_symbol('[')
                || is_listed(name, TAKE_INT)
                || (self.needs_int && (is_group || is_listed(name, KEEP_TYPE))),
            needs_int_later: is_listed(name, TAKE_INT_LATER),
            call: is_listed(name, KEEP_TYPE).then(|| (at - 1, end)),
        }
    }

    fn pass(&mut self, code: &[Token<'_>], at: usize) {
        let token = &code[at];
        self.needs_int |= self.needs_int_later && token.is_symbol(',');
        if token.kind != TokenKind::Word || is_one_of(before(code, at), ".") {
            return;
        }
        // OFFSET is also a column's name.
        let has_count = code.get(at + 1).is_some_and(|next| {
            next.is_symbol('?') || next.is_symbol('(') || next.text.parse::<u64>().is_ok()
        });
        self.clause = match self.clause {
            _ if token.is_word("SELECT") => Clause::Select,
            _ if token.is_word("VALUES") => Clause::Values,
            _ if token.is_word("SET") => Clause::Assignments,
            _ if token.is_any(&["LIMIT", "OFFSET"]) && has_count => Clause::Count,
            _ if is_listed(Some(token), CLAUSES) => Clause::Other,
            // What follows is a condition, where `=` compares.
            Clause::Assignments if token.is_word("WHEN") => Clause::Other,
            clause => clause,
        };
    }

    fn place(self, code: &[Token<'_>], at: usize) -> Place {
        match self.clause {
            Clause::Count => Place::Count,
            Clause::Constants => Place::Constant,
            _ if is_listed(before(code, at), BEFORE_CONSTANT) => Place::Constant,
            _ => {
                let direct = self.arithmetic(code, (at, at), false);
                let found = direct.or_else(|| self.arithmetic(code, self.call?, true));
                found.map_or(Place::Expression, Place::Operand)
            }
        }
    }

    fn arithmetic(
        self,
        code: &[Token<'_>],
        (mut first, mut last): (usize, usize),
        is_indirect: bool,
    ) -> Option<Arithmetic> {
        const MAX_DEPTH: usize = 8;
        for _ in 0..MAX_DEPTH {
            let is_grouped = is_one_of(before(code, first), "(")
                && is_one_of(code.get(last + 1), ")")
                && before(code, first - 1).is_none_or(|token| {
                    token.kind == TokenKind::Symbol || token.is_any(&["SELECT", "WHERE", "AND"])
                });
            if is_grouped {
                (first, last) = (first - 1, last + 1);
            }
        }
        let (left, right) = (before(code, first), code.get(last + 1));
        (is_one_of(left, "+-*") || is_one_of(right, "+-*")).then(|| Arithmetic {
            needs_int: self.needs_int,
            is_with_interval: is_listed(code.get(last + 2), "INTERVAL")
                || follows_interval(code, first),
            is_indirect,
            term_factor: term_factor(code, first, last),
        })
    }
}

/// As in `INTERVAL 1 DAY + ?` and `INTERVAL '1 2' DAY TO HOUR + ?`.
fn follows_interval(code: &[Token<'_>], at: usize) -> bool {
    let starts = |back| is_listed(at.checked_sub(back).map(|at| &code[at]), "INTERVAL");
    is_one_of(before(code, at), "+") && (starts(4) || starts(6))
}

fn term_factor(code: &[Token<'_>], mut first: usize, mut last: usize) -> Option<u64> {
    let mut factor = 1u64;
    while is_one_of(before(code, first), "*") {
        factor = factor.checked_mul(before(code, first - 1)?.text.parse().ok()?)?;
        first -= 2;
    }
    while is_one_of(code.get(last + 1), "*") {
        factor = factor.checked_mul(code.get(last + 2)?.text.parse().ok()?)?;
        last += 2;
    }
    // No date is eight digits of days away.
    let is_large = |term: Option<&Token<'_>>| {
        term.is_some_and(|term| term.text.len() >= 8 && term.text.parse::<u64>().is_ok())
    };
    let is_term = is_one_of(before(code, first), "+-") || is_one_of(code.get(last + 1), "+-");
    let has_large = is_large(before(code, first.saturating_sub(1))) || is_large(code.get(last + 2));
    (is_term && !has_large).then_some(factor)
}

/// Whether the marker is all of one item of its clause, but for an alias.
fn stands_alone(code: &[Token<'_>], at: usize, clause: Clause) -> bool {
    let (left, right) = (before(code, at), code.get(at + 1));
    let starts = match clause {
        Clause::Assignments => is_one_of(left, "="),
        _ => is_one_of(left, "(,") || is_listed(left, "SELECT DISTINCT ALL"),
    };
    let is_operator = |token: &Token<'_>| {
        (token.kind == TokenKind::Symbol && !is_one_of(right, ",)"))
            || is_listed(right, WORD_OPERATORS)
    };
    starts && !right.is_some_and(is_operator)
}

fn before<'t, 'a>(code: &'t [Token<'a>], at: usize) -> Option<&'t Token<'a>> {
    code.get(at.checked_sub(1)?)
}

fn is_one_of(token: Option<&Token<'_>>, symbols: &str) -> bool {
    token.is_some_and(|token| symbols.chars().any(|symbol| token.is_symbol(symbol)))
}

fn is_listed(token: Option<&Token<'_>>, words: &str) -> bool {
    let word = token.filter(|token| token.kind == TokenKind::Word);
    word.is_some_and(|token| words.split(' ').any(|word| token.is_word(word)))
}
