//! Numbers below 4, packed four to a byte for share codes.

pub fn pack(values: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, value) in values.enumerate() {
        if index % 4 == 0 {
            bytes.push(0);
        }
        bytes[index / 4] |= value << (index % 4 * 2);
    }
    bytes
}

/// The first `count` numbers, each as an index into `meanings`; `None` if there are fewer.
pub fn unpack<T: Copy>(bytes: &[u8], count: usize, meanings: [T; 4]) -> Option<Vec<T>> {
    let value = |index: usize| Some(bytes.get(index / 4)? >> (index % 4 * 2) & 3);
    (0..count).map(|index| Some(meanings[usize::from(value(index)?)])).collect()
}
