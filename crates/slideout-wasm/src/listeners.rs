//! What the engine tells JavaScript while a call runs. None of these throws.

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../dist/listeners.js")]
extern "C" {
    /// How far a search has come. Returns whether to stop.
    pub(crate) fn report(states: f64, lower_bound: Option<usize>) -> bool;

    /// Text that can be read, but is likely a mistake.
    pub(crate) fn warn(warning: &str);

    /// A level of a pack that cannot be read. Returns whether to go on with the next.
    pub(crate) fn skip(failure: JsValue) -> bool;
}
