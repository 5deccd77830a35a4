//! Prints the JSON Schema of a level: `cargo run -p slideout-schema > schema/level.schema.json`.

fn main() {
    print!("{}", slideout::format::json_schema());
}
