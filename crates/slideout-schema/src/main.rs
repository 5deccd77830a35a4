//! Writes the generated files afresh: `cargo run -p slideout-schema`.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (path, text) in slideout_schema::generated_files() {
        std::fs::write(root.join(path), text)?;
    }
    Ok(())
}
