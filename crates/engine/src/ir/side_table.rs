use cranelift_entity::{EntityRef, SecondaryMap};

/// A default value for each of `len` ids. A table that starts empty grows by one entry at a time, which is slow.
pub fn side_table<K: EntityRef, V: Clone + Default>(len: usize) -> SecondaryMap<K, V> {
    let mut table = SecondaryMap::new();
    table.resize(len);
    table
}
