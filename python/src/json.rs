//! Results cross as text.

/// A result as the command's JSON holds it.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a number or a string")
}
