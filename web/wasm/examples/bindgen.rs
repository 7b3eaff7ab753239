//! Writes the JavaScript and the types for a built module: `bindgen MODULE.wasm FOLDER`.
//!
//! It is an example since `cargo install --git` allows only one package with a binary.

use std::path::Path;

use dumbo_kit::number::NEW_SEEDS;
use dumbo_kit::saved_rule::SavedRule;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("expected a module and a folder".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(std::fs::write(Path::new(folder).join("constants.ts"), constants()?)?)
}

/// What the page must know before a module has started.
fn constants() -> serde_json::Result<String> {
    let classic = serde_json::to_string(&SavedRule::from(dumbo::Rule::CLASSIC))?;
    Ok(format!("export const CLASSIC = {classic};\nexport const NEW_SEEDS = {NEW_SEEDS};\n"))
}
