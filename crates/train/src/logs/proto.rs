//! The few messages of TensorBoard's format that curves need, and its records. The tags are the format's.
//!
//! The crates that write this format bring an image library and every other message, and would add
//! a sixth to a first build.

use crc::{CRC_32_ISCSI, Crc};
use prost::Message;

/// The status of a [`SessionLog`] that marks a start.
pub(super) const START: i32 = 1;

#[derive(Message)]
pub(super) struct Event {
    #[prost(double, tag = 1)]
    pub wall_time: f64,
    #[prost(int64, tag = 2)]
    pub step: i64,
    #[prost(string, optional, tag = 3)]
    pub file_version: Option<String>,
    #[prost(message, optional, tag = 5)]
    pub summary: Option<Summary>,
    #[prost(message, optional, tag = 7)]
    pub session_log: Option<SessionLog>,
}

#[derive(Message)]
pub(super) struct Summary {
    #[prost(message, repeated, tag = 1)]
    pub values: Vec<Scalar>,
}

#[derive(Message, PartialEq)]
pub(super) struct Scalar {
    #[prost(string, tag = 1)]
    pub tag: String,
    /// Required, so that a zero is written too.
    #[prost(float, required, tag = 2)]
    pub simple_value: f32,
}

#[derive(Message)]
pub(super) struct SessionLog {
    #[prost(int32, tag = 1)]
    pub status: i32,
}

/// The record of an encoded event: its length, a checksum of that, the event, and a checksum of it.
pub(super) fn frame(event: &[u8]) -> Vec<u8> {
    let length = (event.len() as u64).to_le_bytes();
    [&length[..], &checksum(&length), event, &checksum(event)].concat()
}

/// CRC-32C, masked as the format asks.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    static CRC_32C: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
    const MASK: u32 = 0xa282_ead8;
    let rotated = CRC_32C.checksum(bytes).rotate_right(15);
    rotated.wrapping_add(MASK).to_le_bytes()
}
