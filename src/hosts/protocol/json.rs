//! JSON that is decoded only where dcg looks, so that a huge payload costs little more than its size.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// Far more than any host sends in one object or list.
pub(crate) const MAX_ITEMS: usize = 4096;

/// One value, still as text.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a str);

#[derive(Default)]
pub struct Object<'a> {
    fields: Vec<(Cow<'a, str>, Json<'a>)>,
}

impl<'a> Json<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text)
    }

    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        self.0.starts_with('"').then(|| Text.deserialize(&mut serde_json::Deserializer::from_str(self.0)).ok())?
    }

    pub(crate) fn raw(self) -> &'a str {
        self.0
    }

    pub(crate) fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    pub(crate) fn is_true(self) -> bool {
        self.0 == "true"
    }

    /// Empty for anything but an object.
    pub(crate) fn object(self) -> Object<'a> {
        Object::read(self.0).0
    }

    /// Empty for anything but a list. Of one that is too long, one item more than [`MAX_ITEMS`].
    pub(crate) fn list(self) -> Vec<Json<'a>> {
        let mut items = Vec::new();
        let _ = serde_json::Deserializer::from_str(self.0).deserialize_seq(Items(&mut items));
        items
    }
}

impl<'a> Object<'a> {
    /// The fields that come before any error, and the error.
    pub(crate) fn read(text: &'a str) -> (Self, serde_json::Result<()>) {
        let mut object = Self { fields: Vec::with_capacity(12) };
        let mut reader = serde_json::Deserializer::from_str(text);
        let result = reader.deserialize_map(&mut object).and_then(|()| reader.end());
        (object, result)
    }

    /// Of equal keys the last counts, as it does in JavaScript. `null` counts as absent.
    pub(crate) fn get(&self, key: &str) -> Option<Json<'a>> {
        self.fields.iter().rfind(|(name, _)| name == key).map(|(_, value)| *value).filter(|value| value.0 != "null")
    }

    /// Sorted, and each once.
    pub(crate) fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<&str> = self.fields.iter().map(|(key, _)| &**key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|(name, _)| name == key)
    }

    pub(crate) fn first(&self, keys: &[&str]) -> Option<Json<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The first of these keys that holds some text.
    pub(crate) fn text(&self, keys: &[&str]) -> Option<Cow<'a, str>> {
        keys.iter().find_map(|key| self.get(key)?.text().filter(|text| !text.is_empty()))
    }

    pub(crate) fn is(&self, key: &str, text: &str) -> bool {
        self.text(&[key]).is_some_and(|found| found == text)
    }

    pub(crate) fn list(&self, keys: &[&str]) -> Vec<Json<'a>> {
        self.first(keys).map(Json::list).unwrap_or_default()
    }

    pub(crate) fn object(&self, key: &str) -> Object<'a> {
        self.get(key).map(Json::object).unwrap_or_default()
    }
}

impl<'a> Visitor<'a> for &mut Object<'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key_seed(Text)? {
            if self.fields.len() == MAX_ITEMS {
                return Err(de::Error::custom(format_args!("more than {MAX_ITEMS} fields")));
            }
            // A key whose value is broken still tells which host sent it.
            let value = map.next_value::<&RawValue>();
            self.fields.push((key, Json(value.as_ref().map_or("null", |value| value.get()))));
            value?;
        }
        Ok(())
    }
}

struct Items<'v, 'a>(&'v mut Vec<Json<'a>>);

impl<'a> Visitor<'a> for Items<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut list: S) -> Result<(), S::Error> {
        while let Some(item) = list.next_element::<&RawValue>()?.filter(|_| self.0.len() <= MAX_ITEMS) {
            self.0.push(Json(item.get()));
        }
        Ok(())
    }
}

/// Reads a string as bytes, which is the only way that serde_json accepts a lone surrogate.
struct Text;

impl<'a> DeserializeSeed<'a> for Text {
    type Value = Cow<'a, str>;

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_bytes(self)
    }
}

impl<'a> Visitor<'a> for Text {
    type Value = Cow<'a, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(String::from_utf8_lossy(bytes))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned().into())
    }
}

/// A small object with the keys of a stream of any size, but the values of only those in `kept`.
/// It ends at the first error.
pub(crate) fn outline(stream: impl Read, kept: &[&str]) -> String {
    let mut outline = Abridged { kept, fields: Map::new() };
    let _ = serde_json::Deserializer::from_reader(stream).deserialize_map(&mut outline);
    Value::Object(outline.fields).to_string()
}

struct Abridged<'k> {
    kept: &'k [&'k str],
    fields: Map<String, Value>,
}

impl<'a> Visitor<'a> for &mut Abridged<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()?.filter(|_| self.fields.len() < MAX_ITEMS) {
            let is_kept = self.kept.contains(&key.as_str());
            let value = self.fields.entry(key).or_insert(Value::Null);
            if is_kept {
                *value = map.next_value::<Option<String>>()?.into();
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
