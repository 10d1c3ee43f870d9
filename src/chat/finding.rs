/// What a check of a game's set-up has found. Trouble comes with how to mend it.
pub enum Finding {
    Fine(String),
    /// It works, and could be better.
    Advice(String),
    Fault(String),
}
