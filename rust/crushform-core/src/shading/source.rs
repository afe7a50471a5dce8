//! How the generator reads a material.

/// What a property holds, as far as the shader's text depends on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Float,
    Vector,
    Color,
    /// Names the texture.
    Texture(i64),
    Empty,
}

/// A `StandardMaterial3D` or an `ORMMaterial3D`.
pub trait SourceMaterial {
    fn value(&mut self, property: &'static str) -> Value;

    fn is_orm(&self) -> bool;

    /// An enum's number, or 0 or 1 for a flag.
    fn number(&mut self, property: &'static str) -> i64 {
        match self.value(property) {
            Value::Flag(is_on) => is_on.into(),
            Value::Whole(number) => number,
            _ => 0,
        }
    }

    fn is_on(&mut self, property: &'static str) -> bool {
        self.number(property) != 0
    }

    /// The word for an enum's value. Godot does not check those, so one out of range takes the first.
    fn pick(&mut self, property: &'static str, words: &[&'static str]) -> &'static str {
        let index = usize::try_from(self.number(property)).unwrap_or(0);
        words.get(index).unwrap_or(&words[0])
    }
}
