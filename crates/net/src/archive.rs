use std::{collections::BTreeMap, io::Read, path::Path};

use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use zugzwang_files::{InputError, input, refuse};

use crate::network::Network;

/// The version of the checkpoint format.
const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 4 << 20;
/// The one metadata key. Its value is JSON, because safetensors writes several keys in any order.
const KEY: &str = "zugzwang";
/// What precedes the checksum in the header, where that JSON is itself a JSON string.
const CHECKSUM_MARK: &[u8] = br#"\"checksum\":\"sha256:"#;
const BLANK_CHECKSUM: [u8; 64] = [b'0'; 64];

/// The content of a checkpoint file: named networks, and JSON that describes them.
///
/// The checksum is the SHA-256 of the whole file with the checksum's own digits set to `0`.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    notes: Map<String, Value>,
    tensors: BTreeMap<String, (Vec<usize>, Vec<u8>)>,
}

impl Archive {
    /// Stores `value` in the metadata.
    pub fn put_note(&mut self, key: &str, value: impl Serialize) {
        self.notes.insert(
            key.into(),
            serde_json::to_value(value).expect("notes have string keys"),
        );
    }

    /// A value from the metadata. A missing one reads as null.
    pub fn note<T: DeserializeOwned>(&self, key: &str) -> Result<T, InputError> {
        T::deserialize(self.notes.get(key).unwrap_or(&Value::Null)).map_err(|error| {
            InputError::new(format!("its metadata has no usable `{key}`: {error}"))
        })
    }

    /// Stores `network` as `NAME.LAYER.weight` (outputs × inputs) and `NAME.LAYER.bias`.
    pub fn put_network(&mut self, name: &str, network: &Network) {
        let bytes = |values: Vec<f32>| values.into_iter().flat_map(f32::to_le_bytes).collect();
        for (index, layer) in network.layers().iter().enumerate() {
            let (weights, bias) = network.dense(layer);
            self.tensors.insert(
                format!("{name}.{index}.weight"),
                (vec![layer.outputs, layer.inputs], bytes(weights)),
            );
            self.tensors.insert(
                format!("{name}.{index}.bias"),
                (vec![layer.outputs], bytes(bias)),
            );
        }
    }

    /// The network called `name`, which must have these widths.
    pub fn network(&self, name: &str, widths: &[usize]) -> Result<Network, InputError> {
        let mut network = Network::zeros(widths);
        for (index, layer) in network.layers().to_vec().iter().enumerate() {
            let weights = self.tensor(
                &format!("{name}.{index}.weight"),
                &[layer.outputs, layer.inputs],
            )?;
            network.set_dense(
                layer,
                &weights,
                &self.tensor(&format!("{name}.{index}.bias"), &[layer.outputs])?,
            );
        }
        Ok(network)
    }

    fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, InputError> {
        let Some((_, bytes)) = self.tensors.get(name).filter(|(found, _)| found == shape) else {
            refuse!("it has no tensor `{name}` of shape {shape:?}");
        };
        let values: Vec<f32> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect();
        if !values.iter().all(|value| value.is_finite()) {
            refuse!("its tensor `{name}` holds a number that is not finite");
        }
        Ok(values)
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut notes = Map::new();
        notes.insert(
            "checksum".into(),
            format!("sha256:{}", "0".repeat(BLANK_CHECKSUM.len())).into(),
        );
        notes.insert("format".into(), FORMAT.into());
        notes.extend(self.notes.clone());
        let views = self.tensors.iter().map(|(name, (shape, bytes))| {
            (
                name,
                TensorView::new(Dtype::F32, shape.clone(), bytes)
                    .expect("the shape fits the bytes"),
            )
        });
        let metadata = [(KEY.to_owned(), Value::Object(notes).to_string())].into();
        let mut bytes =
            safetensors::serialize(views, Some(metadata)).expect("the tensors are well formed");
        let at = checksum_at(&bytes).expect("the header has a blank checksum");
        let checksum = checksum(&bytes, at);
        bytes[at..][..checksum.len()].copy_from_slice(checksum.as_bytes());
        bytes
    }

    /// Reads the file at `path`. Errors do not name it.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let cannot_read = |error| InputError::new(format!("cannot read it: {error}"));
        let file = std::fs::File::open(path).map_err(cannot_read)?;
        let length = file.metadata().map_err(cannot_read)?.len();
        let mut bytes = Vec::new();
        if length > MAX_BYTES
            || file
                .take(MAX_BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(cannot_read)? as u64
                > MAX_BYTES
        {
            refuse!(
                "it is over the limit of {} MiB for a checkpoint",
                MAX_BYTES >> 20
            );
        }
        Self::from_bytes(&bytes)
    }

    /// Checks and reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let Some(at) = checksum_at(bytes) else {
            refuse!(
                "it is not a Zugzwang checkpoint, or is cut short or damaged: its header has no checksum"
            );
        };
        if checksum(bytes, at).as_bytes() != &bytes[at..][..BLANK_CHECKSUM.len()] {
            refuse!(
                "the checkpoint is cut short or damaged: its checksum does not match; use another copy"
            );
        }
        let malformed = |error| InputError::new(format!("it is not valid safetensors: {error}"));
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(malformed)?;
        let notes = header
            .metadata()
            .as_ref()
            .and_then(|metadata| serde_json::from_str(metadata.get(KEY)?).ok());
        let mut archive = Self {
            notes: notes.unwrap_or_default(),
            tensors: BTreeMap::new(),
        };
        let format: u64 = archive.note("format")?;
        if format > FORMAT {
            refuse!(
                "the checkpoint has format {format}, from a newer Zugzwang; this one reads up to {FORMAT}, so upgrade"
            );
        }
        archive.notes.remove("checksum");
        for (name, view) in SafeTensors::deserialize(bytes).map_err(malformed)?.iter() {
            if view.dtype() != Dtype::F32 {
                refuse!(
                    "its tensor {} is {}, not F32",
                    input::quoted(name),
                    view.dtype()
                );
            }
            archive
                .tensors
                .insert(name.into(), (view.shape().into(), view.data().into()));
        }
        Ok(archive)
    }
}

/// Where the checksum's digits start.
fn checksum_at(bytes: &[u8]) -> Option<usize> {
    let header_length = Some(u64::from_le_bytes(*bytes.first_chunk()?))
        .filter(|&length| length <= MAX_HEADER_BYTES)?;
    let header = &bytes[..bytes.len().min(8 + header_length as usize)];
    let mut windows = header.windows(CHECKSUM_MARK.len() + BLANK_CHECKSUM.len());
    windows
        .position(|window| window.starts_with(CHECKSUM_MARK))
        .map(|at| at + CHECKSUM_MARK.len())
}

fn checksum(bytes: &[u8], at: usize) -> String {
    let after = &bytes[at + BLANK_CHECKSUM.len()..];
    format!(
        "{:x}",
        Sha256::new()
            .chain_update(&bytes[..at])
            .chain_update(BLANK_CHECKSUM)
            .chain_update(after)
            .finalize()
    )
}
