//! The HTTP requests that a client's words describe.

use std::collections::BTreeSet;

use super::Run;
use crate::flow::state::State;
use crate::flow::{BYTES_PER_STEP, Flow, Scope, Step};
use crate::model::{Effect, HttpRequest, Trace, Word, mark};
use crate::packs::schema::HttpReading;

enum Content {
    Text(Word),
    /// `-` is standard input.
    File(Word),
}

/// Everything that a client's words say about its requests.
struct Message {
    urls: Vec<Word>,
    /// Several when `curl --next` joins requests; each is then tried with every URL.
    methods: BTreeSet<String>,
    parameters: Vec<String>,
    contents: Vec<Content>,
}

impl Flow<'_> {
    pub(crate) fn send_requests(
        &mut self,
        reading: &HttpReading,
        run: &Run<'_>,
        state: &State,
        scope: &Scope,
    ) -> Step<()> {
        let message = Message::read(reading, run, scope);
        let uploads = message.contents.iter().any(|content| matches!(content, Content::File(_)));
        let body = self.request_body(&message.contents, state, scope)?;
        let base = Word::joined(&run.select(&reading.base), "");
        for url in message.urls {
            let is_relative = !base.text().is_empty() && after_scheme(url.text()).is_none();
            let url = if is_relative { Word::joined([&base, &url], "/") } else { url };
            let mut target = address(&url, &self.trace);
            for parameter in &message.parameters {
                target.query.extend([if target.query.is_empty() { "" } else { "&" }, parameter]);
            }
            for method in &message.methods {
                self.spend(1 + (url.text().len() + target.query.len() + body.len()) / BYTES_PER_STEP)?;
                let request = HttpRequest { method: method.clone(), body: body.clone(), uploads, ..target.clone() };
                self.add_action(run.segment, &run.invocation.program, Effect::Http(request));
            }
        }
        Ok(())
    }

    /// Every text that may be sent, joined as a form's fields are.
    fn request_body(&mut self, contents: &[Content], state: &State, scope: &Scope) -> Step<String> {
        let mut texts = Vec::new();
        for content in contents {
            match content {
                Content::Text(text) => texts.push(shown(text)),
                Content::File(path) => {
                    texts.extend(self.read_streams(&state.content(path, scope), scope)?.iter().map(|text| shown(text)));
                }
            }
        }
        Ok(texts.join("&"))
    }
}

impl Message {
    fn read(reading: &HttpReading, run: &Run<'_>, scope: &Scope) -> Self {
        let words = |selectors| run.select(selectors).into_iter();
        let mut message = Self {
            urls: run.select(&reading.url),
            methods: words(&reading.method).map(|method| method.text().to_uppercase()).collect(),
            parameters: words(&reading.query).map(|parameter| shown(&parameter)).collect(),
            contents: words(&reading.body).map(Content::Text).collect(),
        };
        message.contents.extend(words(&reading.data).map(data));
        message.contents.extend(words(&reading.fields).map(field));
        message.contents.extend(words(&reading.files).map(Content::File));
        message.add_items(&run.select(&reading.items));
        if reading.sends_stdin && scope.stdin.is_some() {
            message.contents.push(Content::File(Word::new("-", run.span)));
        }
        if message.methods.is_empty() {
            let implied = reading.implied_methods.iter().find(|(option, _)| run.invocation.has(option));
            let usual = if message.contents.is_empty() { "GET" } else { "POST" };
            message.methods.insert(implied.map_or(usual, |(_, method)| method).to_owned());
        }
        message
    }

    /// Reads HTTPie's `[METHOD] URL [ITEM]...`.
    fn add_items(&mut self, words: &[Word]) {
        let (url, items) = match words {
            [method, url, items @ ..] if method.text().bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                self.methods.insert(method.text().to_uppercase());
                (url, items)
            }
            [url, items @ ..] => (url, items),
            [] => return,
        };
        self.urls.push(url.clone());
        for item in items {
            let Some(at) = item.text().find([':', '=', '@']) else { continue };
            let (name, rest) = item.text().split_at(at);
            if let Some(value) = rest.strip_prefix("==") {
                self.parameters.push(format!("{name}={value}"));
            } else if let Some(path) = ["@", "=@", ":=@"].iter().find_map(|separator| rest.strip_prefix(separator)) {
                self.contents.push(Content::File(item.sub(path)));
            } else if rest.starts_with('=') || rest.starts_with(":=") {
                self.contents.push(Content::Text(item.clone()));
            }
        }
    }
}

fn data(word: Word) -> Content {
    word.text().strip_prefix('@').map(|path| word.sub(path)).map_or(Content::Text(word), Content::File)
}

fn field(word: Word) -> Content {
    let value = word.text().find(['=', '@']).map_or("", |at| &word.text()[at..]);
    let path = ["@", "=@", "=<"].iter().find_map(|separator| value.strip_prefix(separator));
    // A form's `;type=…` follows the name of the file.
    path.and_then(|path| path.split(';').next()).map(|path| word.sub(path)).map_or(Content::Text(word), Content::File)
}

fn shown(word: &Word) -> String {
    mark::display(word.text()).into_owned()
}

fn after_scheme(url: &str) -> Option<&str> {
    url.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?', mark::ONE])).map(|(_, rest)| rest)
}

/// Splits a URL as leniently as the clients do: the scheme may be missing, and any part unknown.
fn address(url: &Word, trace: &Trace) -> HttpRequest {
    let rest = after_scheme(url.text()).unwrap_or(url.text());
    // The shell took an unquoted `?` for a wildcard, and passes it on because no file fits.
    let (authority, target) = rest.split_at(rest.find(['/', '?', mark::ONE, '#']).unwrap_or(rest.len()));
    let place = authority.rsplit('@').next().unwrap_or_default();
    let (host, port) = place.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).unwrap_or((place, ""));
    let target = mark::display(target.split('#').next().unwrap_or_default());
    let (path, query) = target.split_once('?').unwrap_or((&target, ""));
    HttpRequest {
        // HTTPie reads `:9200/x` as localhost.
        host: if host.is_empty() { "localhost".to_owned() } else { host_name(url, host, trace) },
        port: port.parse().ok(),
        path: path.to_owned(),
        query: query.to_owned(),
        ..HttpRequest::default()
    }
}

/// Each unknown part reads as the variable that hides it, whose name often tells the service.
fn host_name(url: &Word, host: &str, trace: &Trace) -> String {
    let mut name = String::new();
    for piece in host.split_inclusive(mark::UNKNOWN) {
        let known = piece.trim_end_matches(mark::UNKNOWN);
        name += &mark::display(known);
        if known.len() < piece.len() {
            let places = [url.sub(&piece[known.len()..]).span, url.span];
            name.push('$');
            name += places.iter().find_map(|&place| first_variable(trace.text(place))).unwrap_or_default();
        }
    }
    name.trim_matches(['[', ']', '.']).to_lowercase()
}

/// The name in `$NAME`, `${NAME}`, `$env:NAME` or `%NAME%`.
fn first_variable(code: &str) -> Option<&str> {
    let rest = code.split_once(['$', '%'])?.1.trim_start_matches('{');
    let rest =
        rest.split_at_checked(4).filter(|(scope, _)| scope.eq_ignore_ascii_case("env:")).map_or(rest, |split| split.1);
    let name = rest.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').next();
    name.filter(|name| !name.is_empty())
}
