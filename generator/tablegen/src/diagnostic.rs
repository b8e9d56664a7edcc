//! Errors as data, and their rendering.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{File, Sources, Span};

/// Boxed, to keep the evaluator's results small.
pub(crate) type Fault = Box<Diagnostic>;
pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// Labels past this many, as a runaway recursion leaves them, would only bury the message.
const MOST_LABELS: usize = 12;
/// So would all that a runaway loop dumps. The last ones tell most.
const MOST_DUMPS: usize = 50;

/// A problem at a place in the source. [`Records::error`](crate::Records::error) renders it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    span: Span,
    message: String,
    labels: Vec<(Span, String)>,
    help: Vec<String>,
}

impl Diagnostic {
    /// Says `message` about the text at `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            labels: Vec::new(),
            help: Vec::new(),
        }
    }

    /// Points at a further place.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        let label = (span, text.into());
        if self.labels.len() < MOST_LABELS && !self.labels.contains(&label) {
            self.labels.push(label);
        }
        self
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is wrong.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Values have no place, so the evaluator leaves it to the first caller that knows one.
    pub(crate) fn unplaced(message: impl Into<String>) -> Self {
        Self::new(Span::NOWHERE, message)
    }

    pub(crate) fn or_at(mut self: Box<Self>, span: Span) -> Fault {
        if self.span == Span::NOWHERE {
            self.span = span;
        }
        self
    }

    pub(crate) fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Without a snippet, since a loop may dump thousands.
    pub(crate) fn render_note(&self, sources: &Sources) -> String {
        match sources.file(self.span) {
            Some(file) => format!(
                "note: {}\n --> {}:{}",
                self.message.trim_end(),
                file.name,
                file.line(self.span)
            ),
            None => format!("note: {}", self.message),
        }
    }

    pub(crate) fn render_warning(&self, sources: &Sources) -> String {
        self.render(Level::WARNING, sources)
    }

    fn render(&self, level: Level, sources: &Sources) -> String {
        let mut marks = vec![(self.span, AnnotationKind::Primary, "")];
        for (span, text) in &self.labels {
            match &mut marks[0] {
                (primary, _, label @ "") if primary == span => *label = text,
                _ => marks.push((*span, AnnotationKind::Context, text)),
            }
        }
        let mut by_file: Vec<(&File, Vec<_>)> = Vec::new();
        for (span, kind, text) in marks {
            let Some(file) = sources.file(span) else {
                continue;
            };
            let mark = kind
                .span(file.range(span))
                .label((!text.is_empty()).then_some(text));
            match by_file
                .iter_mut()
                .find(|(seen, _)| seen.start == file.start)
            {
                Some((_, marks)) => marks.push(mark),
                None => by_file.push((file, vec![mark])),
            }
        }
        let snippets = by_file.into_iter().map(|(file, marks)| {
            Snippet::source(&*file.text)
                .path(&file.name)
                .annotations(marks)
        });
        let includer = |span| {
            let at = sources.file(span)?.included_at?;
            Some((at, sources.file(at)?))
        };
        let includes = std::iter::successors(includer(self.span), |&(at, _)| includer(at))
            .take(MOST_LABELS)
            .map(|(at, file)| {
                Level::NOTE.message(format!("included from {}:{}", file.name, file.line(at)))
            });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(includes)
            .elements(self.help.iter().map(|text| Level::HELP.message(text)));
        Renderer::plain().render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Returns from the function with an error: at a span, or at a place that a caller will fill in.
macro_rules! fail {
    ($format:literal $($argument:tt)*) => {
        return Err($crate::Diagnostic::unplaced(format!($format $($argument)*)).into())
    };
    ($span:expr, $($message:tt)*) => {
        return Err($crate::Diagnostic::new($span, format!($($message)*)).into())
    };
}
pub(crate) use fail;

/// One or more problems, displayed as a compiler would: with snippets, includes and instantiations.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    rendered: String,
}

impl Error {
    /// `dumps` are what the program printed before it failed, which is when its author needs them.
    pub(crate) fn new(
        diagnostics: Vec<Diagnostic>,
        dumps: &[Diagnostic],
        sources: &Sources,
    ) -> Self {
        let errors = diagnostics
            .iter()
            .map(|error| error.render(Level::ERROR, sources));
        let notes = dumps[dumps.len().saturating_sub(MOST_DUMPS)..]
            .iter()
            .map(|dump| dump.render_note(sources));
        let rendered = errors.chain(notes).collect::<Vec<_>>().join("\n\n");
        Self {
            diagnostics,
            rendered,
        }
    }

    /// The problems, in the order in which they are displayed.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

// `unwrap` and `fn main() -> Result` print this form, so it is the readable one too.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

impl std::error::Error for Error {}

/// The known word that `word` is most likely a misspelling of, if any is near enough.
///
/// ```
/// use intrinsics_tablegen::closest;
///
/// assert_eq!(closest("Regsiter", ["Register", "Operand"]), Some("Register"));
/// assert_eq!(closest("Banana", ["Register", "Operand"]), None);
/// ```
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody types a longer name.
    const LONGEST: usize = 128;
    let tolerance = (word.len() / 3).max(1);
    let lowered = word.to_lowercase();
    known
        .into_iter()
        .filter(|&name| {
            name != word && word.len() <= LONGEST && name.len().abs_diff(word.len()) <= tolerance
        })
        .map(|name| (strsim::osa_distance(&lowered, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance && distance < word.len())
        .min()
        .map(|(_, name)| name)
}
