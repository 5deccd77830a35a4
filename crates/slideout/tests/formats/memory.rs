//! Memory follows the size of one level's text, whatever the text declares.

use allocation_counter::measure;
use slideout::format::{LevelReader, ReadOptions, read_level};

#[test]
fn a_declared_size_costs_nothing() {
    for (text, is_valid) in [
        (r#"{"width":100000,"height":10000,"pieces":[]}"#, false),
        ("100000 10000 3\nX0.1", false),
        ("4096 4096 3\nX0.1", false),
        (r#"{"width":4096,"height":4096,"pieces":[{"id":0,"cells":[[4095,4095]]}]}"#, true),
    ] {
        let peak = measure(|| assert_eq!(read_level(text).is_ok(), is_valid)).bytes_max;
        assert!(peak < 100_000, "{text}: {peak}");
    }
}

#[test]
fn a_pack_is_read_in_flat_memory() {
    for (start, level, end) in [
        ("", "{\"grid\":[\"X0.1\"]}\n", ""),
        ("[", "{\"grid\":[\"X0.1\"]},", "]"),
        ("", "{\"grid\":[\"X0.1\"],\n", ""),
        ("", "name: a level\nX0.1\n", ""),
        ("", "1 oooooooooAAooooo\n", ""),
    ] {
        let pack = [start, &level.repeat(100_000), end].concat();
        let texts = || LevelReader::new(pack.as_bytes(), ReadOptions::default());
        let peak = measure(|| assert_eq!(texts().count(), 100_000)).bytes_max;
        assert!(peak < 700_000, "{level}: {peak}");
    }
}

#[test]
fn a_grid_of_single_cells_takes_at_most_110_bytes_a_cell() {
    // Growing vectors overshoot here by as much as at 1265 x 1265, which has 16 times the cells.
    const SIDE: u64 = 316;
    let label = |index: u64| format!("p{}", 1_000_000 + index * 7919 % (SIDE * SIDE));
    let row = |y: u64| (y * SIDE..(y + 1) * SIDE).map(label).collect::<Vec<_>>().join(",") + "\n";
    let text: String = (0..SIDE).map(row).collect();
    let peak = measure(|| assert_eq!(read_level(&text).unwrap().piece_count() as u64, SIDE * SIDE))
        .bytes_max;
    assert!(peak <= 110 * SIDE * SIDE, "{}", peak / (SIDE * SIDE));
}
