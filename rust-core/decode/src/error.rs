//! The one error type.

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, as far as a caller's next step depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A URL, property or file that cannot be used.
    Config,
    /// No session could be opened.
    Unreachable,
    LoginTimedOut,
    /// The server refused the credentials.
    Authentication,
    /// The link broke; the server may have seen the call.
    Broken,
    /// The link or the session was gone before the server could act on the call.
    NotExecuted,
    /// The link broke under a statement that only reads.
    ReadInterrupted,
    /// The link broke under any other.
    OutcomeUnknown,
    /// A new session could not be given the old one's state.
    StateLost,
    /// A value that `SET` cannot take.
    BadValue,
    /// A reply that breaks the protocol, or contradicts an earlier one.
    Malformed,
    /// Input past a stated limit.
    Limit,
    /// The server's own verdict, with its own SQLState.
    Server,
    /// The server no longer says how an operation that it began has ended.
    StatusUnknown,
    /// SQL that the driver itself cannot use.
    Syntax,
    /// A value that cannot be converted.
    Data,
    /// A parameter that was never set.
    Unbound,
    Cancelled,
    Interrupted,
    TimedOut,
    ConnectionClosed,
    /// A call that does not fit the object's state.
    Misuse,
    /// A commit or rollback that cannot do what it says.
    Transaction,
    Unsupported,
    /// A fault in this library.
    Internal,
}

/// One exception of the server's stack trace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RemoteException {
    pub text: String,
    pub frames: Vec<RemoteFrame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemoteFrame {
    pub class: String,
    pub method: String,
    pub file: String,
    pub line: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub sql_state: String,
    pub code: i32,
    /// The server's exceptions, outermost first.
    pub causes: Vec<RemoteException>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            sql_state: kind.sql_state().to_owned(),
            code: 0,
            causes: Vec::new(),
        }
    }

    pub fn closed() -> Self {
        Self::new(ErrorKind::ConnectionClosed, "The connection is closed")
    }

    pub fn config(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Config, message)
    }

    pub fn unreachable(why: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::Unreachable, why.to_string())
    }

    pub fn malformed(what: impl std::fmt::Display) -> Self {
        Self::new(
            ErrorKind::Malformed,
            format!("The server's reply is malformed: {what}"),
        )
    }

    /// The same error under another kind, with that kind's SQLState.
    pub fn into_kind(self, kind: ErrorKind) -> Self {
        Self {
            kind,
            sql_state: kind.sql_state().to_owned(),
            ..self
        }
    }

    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self {
            message: reword(&self.message),
            ..self
        }
    }
}

impl ErrorKind {
    fn sql_state(self) -> &'static str {
        match self {
            ErrorKind::Config | ErrorKind::Unreachable | ErrorKind::LoginTimedOut => "08001",
            ErrorKind::Authentication => "28000",
            ErrorKind::Broken | ErrorKind::NotExecuted | ErrorKind::Malformed => "08S01",
            ErrorKind::ReadInterrupted => "08S02",
            ErrorKind::OutcomeUnknown => "08007",
            ErrorKind::StateLost => "08006",
            ErrorKind::BadValue => "HY024",
            ErrorKind::Limit => "54000",
            ErrorKind::Server | ErrorKind::StatusUnknown | ErrorKind::Internal => "HY000",
            ErrorKind::Syntax => "42000",
            ErrorKind::Data => "22000",
            ErrorKind::Unbound => "07001",
            // Programs written for Apache's driver test for these two.
            ErrorKind::Cancelled => "01000",
            ErrorKind::Interrupted => "70100",
            ErrorKind::TimedOut => "HYT00",
            ErrorKind::ConnectionClosed => "08003",
            ErrorKind::Misuse => "HY010",
            ErrorKind::Transaction => "25000",
            ErrorKind::Unsupported => "0A000",
        }
    }
}
