//! Writes one sorted index over one block of encoded entries. Neither holds a pointer, so the
//! tables cost the hook no relocations, and it decodes only the entries that a command needs.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Outcome;
use crate::families::Families;
use crate::schema::{CallGrammar, Grammar, Pack, Rule, SecretUse, Tool};

#[derive(Default)]
struct Tables {
    bytes: Vec<u8>,
    /// The byte range of each key's entry.
    index: BTreeMap<String, (usize, usize)>,
}

pub(crate) fn write(out: &Path) -> Outcome<()> {
    let mut tables = Tables::default();
    for (file, grammars) in read_folder::<Vec<Grammar>>("grammars")? {
        tables.add_grammars(&grammars).map_err(|error| format!("grammars/{file}.yaml: {error}"))?;
    }
    let languages = read_folder::<CallGrammar>("grammars/embedded")?;
    for (language, calls) in &languages {
        tables.add([format!("calls/{language}")], calls)?;
        let lineage = std::iter::successors(Some(calls), |calls| languages.get(calls.extends.as_ref()?));
        let deeds = lineage.flat_map(|calls| &calls.calls).filter(|meaning| meaning.does.is_some());
        let deeds: Vec<_> = deeds.map(|meaning| (&meaning.names, &meaning.pattern, &meaning.needs)).collect();
        tables.add([format!("deeds/{language}")], &deeds)?;
    }
    let mut names = read_folder::<BTreeMap<String, Vec<String>>>("grammars/names")?;
    names.extend(read_folder("grammars/redaction")?.remove("names").map(|lists| ("redaction".to_owned(), lists)));
    fs::write(out.join("names.rs"), tables.add_names(&names)?)?;
    tables.add_tools(read_folder::<Vec<Tool>>("grammars/tools")?.into_values().flatten())?;
    tables.add_secret_uses(read_folder::<Vec<SecretUse>>("grammars/redaction/programs")?.values().flatten())?;
    let mut packs: BTreeMap<String, Pack> = read_folder("packs")?;
    for (category, families) in read_folder::<Families>("packs/families")? {
        packs.extend(families.packs(&category)?.into_iter().map(|pack| (pack.id.clone(), pack)));
    }
    tables.add_packs(packs)?;
    tables.save(out)
}

/// Each YAML file directly in the folder, by its name without the extension.
fn read_folder<T: DeserializeOwned>(folder: &str) -> Outcome<BTreeMap<String, T>> {
    let mut files = BTreeMap::new();
    if !Path::new(folder).exists() {
        return Ok(files);
    }
    println!("cargo::rerun-if-changed={folder}");
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(stem) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yaml")) {
            let parsed = serde_saphyr::from_str(&fs::read_to_string(&path)?);
            files.insert(stem.to_owned(), parsed.map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    Ok(files)
}

/// A call that fits the entry has one of these among its words or its keys.
fn telling_words(tool: &Tool) -> impl Iterator<Item = &str> {
    let last_words = tool.names.iter().filter_map(|name| name.rsplit('_').next());
    let first_key = tool.keys.first().filter(|_| tool.goes_by_keys());
    last_words.chain(tool.words.iter().chain(first_key).flat_map(|words| words.split('|')))
}

fn camel_case(name: &str) -> String {
    name.split(['-', '_']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn encode(entry: &impl Serialize) -> Outcome<Vec<u8>> {
    Ok(postcard::to_allocvec(entry).map_err(|error| error.to_string())?)
}

impl Tables {
    fn add(&mut self, keys: impl IntoIterator<Item = String>, entry: &impl Serialize) -> Outcome<()> {
        let start = self.bytes.len();
        self.bytes.extend(encode(entry)?);
        for key in keys {
            if self.index.insert(key.clone(), (start, self.bytes.len())).is_some() {
                return Err(format!("{key} is defined twice").into());
            }
        }
        Ok(())
    }

    fn add_grammars(&mut self, grammars: &[Grammar]) -> Outcome<()> {
        for grammar in grammars {
            if grammar.checked.is_empty() {
                return Err(format!("{:?} does not say which version was checked", grammar.names.0).into());
            }
            let shell = grammar.shell.map_or("", |shell| shell.name());
            self.add(grammar.names.iter().map(|name| format!("grammar/{shell}/{}", name.to_lowercase())), grammar)?;
        }
        Ok(())
    }

    /// Gives the source of the enums that name the lists.
    fn add_names(&mut self, files: &BTreeMap<String, BTreeMap<String, Vec<String>>>) -> Outcome<String> {
        let (mut enums, mut count) = (String::new(), 0);
        for (file, lists) in files {
            write!(enums, "{}List {{", camel_case(file))?;
            for (list, names) in lists {
                self.add([format!("names/{count:04}")], names)?;
                write!(enums, "{} = {count},", camel_case(list))?;
                count += 1;
            }
            enums.push('}');
        }
        Ok(format!("lists!({count}, {enums});"))
    }

    fn add_tools(&mut self, tools: impl Iterator<Item = Tool>) -> Outcome<()> {
        let mut shelves: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (number, tool) in tools.enumerate() {
            if telling_words(&tool).next().is_none() || telling_words(&tool).any(|word| word.contains(['*', '_'])) {
                return Err(format!("grammars/tools: no plain word leads to {tool:?}").into());
            }
            self.add([format!("tool/{number}")], &tool)?;
            telling_words(&tool).for_each(|word| shelves.entry(word.to_owned()).or_default().push(number));
        }
        shelves.iter().try_for_each(|(word, numbers)| self.add([format!("tools/{word}")], numbers))
    }

    fn add_secret_uses<'a>(&mut self, entries: impl Iterator<Item = &'a SecretUse>) -> Outcome<()> {
        let mut shelves: BTreeMap<String, Vec<SecretUse>> = BTreeMap::new();
        for entry in entries {
            let nameless = SecretUse { names: Default::default(), ..entry.clone() };
            entry.names.iter().for_each(|name| shelves.entry(name.to_lowercase()).or_default().push(nameless.clone()));
        }
        let patterns = shelves.iter().filter(|(name, _)| name.contains('*'));
        let families: Vec<_> = patterns.flat_map(|(name, entries)| entries.iter().map(move |it| (name, it))).collect();
        self.add(["secret-families".to_owned()], &families)?;
        shelves.iter().try_for_each(|(name, entries)| self.add([format!("secrets/{name}")], entries))
    }

    fn add_packs(&mut self, packs: BTreeMap<String, Pack>) -> Outcome<()> {
        let mut rules: Vec<(String, Rule)> = Vec::new();
        let mut headers: Vec<Pack> = Vec::new();
        for (file, mut pack) in packs {
            if pack.id != file {
                return Err(format!("packs/{file}.yaml holds the pack {}", pack.id).into());
            }
            rules.extend(pack.rules.drain(..).map(|rule| (file.clone(), rule)));
            self.add([format!("pack/{file}")], &pack)?;
            headers.push(pack);
        }
        let mut shelves: BTreeMap<&str, Vec<(String, Vec<u8>)>> = BTreeMap::new();
        let mut unparsed: Vec<(&str, &str, &(String, String))> = Vec::new();
        for (pack, rule) in &rules {
            self.add([format!("rule/{pack}:{}", rule.name)], rule)?;
            unparsed.extend(rule.unparsed.iter().map(|pattern| (pack.as_str(), rule.name.as_str(), pattern)));
            for matcher in rule.matchers.iter() {
                if matcher.keys().is_empty() {
                    return Err(format!("{pack}:{} has a match that names no program or action", rule.name).into());
                }
                for key in matcher.keys() {
                    shelves
                        .entry(key.text())
                        .or_default()
                        .push((matcher.label(), encode(&(pack, &rule.name, matcher))?));
                }
            }
        }
        for (key, matchers) in shelves {
            self.add([format!("match/{key}")], &matchers)?;
        }
        for header in &headers {
            let names: Vec<&str> =
                rules.iter().filter(|(pack, _)| *pack == header.id).map(|(_, rule)| rule.name.as_str()).collect();
            self.add([format!("rules/{}", header.id)], &names)?;
        }
        let presets: Vec<_> =
            headers.iter().filter(|pack| !pack.enables.is_empty()).map(|pack| (&pack.id, &pack.enables)).collect();
        self.add(["presets".to_owned()], &presets)?;
        self.add(["unparsed".to_owned()], &unparsed)
    }

    fn save(self, out: &Path) -> Outcome<()> {
        let (mut keys, mut rows) = (String::new(), String::new());
        for (key, (start, end)) in &self.index {
            writeln!(rows, "[{}, {}, {start}, {end}],", keys.len(), keys.len() + key.len())?;
            keys.push_str(key);
        }
        fs::write(out.join("keys.txt"), keys)?;
        fs::write(out.join("index.rs"), format!("&[{rows}]"))?;
        Ok(fs::write(out.join("entries.bin"), self.bytes)?)
    }
}
