//! A stable sort for short lists and code that seldom runs.
//!
//! The standard library compiles a whole sort, about 5 kB, for each place that calls it. Those
//! copies would be a tenth of the WebAssembly package. All callers of this one share a single copy.

use std::cmp::Ordering;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    let order = sorted_indices(items.len(), &|a, b| items[a].cmp(&items[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

/// It works out each key once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

/// The items in order, each once.
pub(crate) fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut set = Vec::from_iter(items);
    sort(&mut set);
    set.dedup();
    set
}

#[inline(never)]
fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

/// Brings the item at `order[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            swap(place, order[place]);
            place = std::mem::replace(&mut order[place], place);
        }
        order[place] = place;
    }
}

#[test]
fn it_gives_the_order_of_the_standard_stable_sort() {
    use rand::{Rng, SeedableRng};

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for len in 0..200 {
        let mut ours = Vec::from_iter((0..len).map(|_| rng.random::<(u8, u8)>()));
        let mut plain = ours.clone();
        sort_by_key(&mut ours, |item| item.0 % 8);
        plain.sort_by_key(|item| item.0 % 8);
        assert_eq!(ours, plain);
        sort(&mut ours);
        plain.sort_unstable();
        assert_eq!(ours, plain);
        plain.dedup();
        assert_eq!(sorted_set([&ours[..], &ours].concat()), plain);
    }
}
