//! A value that is decoded when it is first needed.

use std::sync::OnceLock;

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug)]
pub(crate) struct Encoded<T> {
    bytes: Bytes,
    value: OnceLock<Box<T>>,
}

impl<T: Serialize + DeserializeOwned> Encoded<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { bytes: Bytes::new(), value: Box::new(value).into() }
    }

    pub(crate) fn open(&self) -> &T {
        self.value.get_or_init(|| Self::decode(&self.bytes))
    }

    pub(crate) fn into_value(self) -> T {
        *self.value.into_inner().unwrap_or_else(|| Self::decode(&self.bytes))
    }

    fn decode(bytes: &[u8]) -> Box<T> {
        // Going on without it would silently switch rules off.
        postcard::from_bytes(bytes).expect("this build of dcg encoded it")
    }

    pub(crate) fn if_open(&self) -> Option<&T> {
        self.value.get().map(Box::as_ref)
    }

    pub(crate) fn bytes(&self) -> Bytes {
        match self.if_open() {
            Some(value) if self.bytes.is_empty() => postcard::to_allocvec(value).unwrap_or_default().into(),
            _ => self.bytes.clone(),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Encoded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes())
    }
}

impl<'de, T> Deserialize<'de> for Encoded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { bytes: Bytes::copy_from_slice(<&[u8]>::deserialize(deserializer)?), value: OnceLock::new() })
    }
}
