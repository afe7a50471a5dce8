//! Follows a shader's directives as Godot does, so that only the code which it compiles is left.

use std::collections::{HashMap, HashSet};

use super::tokens::{self, Token};

/// Godot's limit on includes within includes.
const DEEPEST_INCLUDE: usize = 25;
/// How many tokens the macros of one shader may give. It ends those that expand for ever.
const MOST_EXPANDED: usize = 1 << 20;

/// What reading a shader needs from the engine.
pub trait Engine {
    /// The full path and the text of the file that `#include "path"` names in the file `includer`.
    fn include(&mut self, includer: &str, path: &str) -> Option<(String, String)>;
    /// Whether the condition of an `#if` holds. Its macros have been replaced.
    fn holds(&mut self, condition: &str) -> Option<bool>;
    /// The value of `CURRENT_RENDERER`.
    fn renderer(&self) -> u8;
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ShaderError {
    #[error("its include \"{0}\" cannot be read")]
    Include(String),
    #[error("its line `{0}` cannot be understood")]
    Directive(String),
    #[error("its macro {0} cannot be expanded")]
    Macro(String),
    #[error("it has an #if without an #endif")]
    OpenCondition,
}

/// Crushform's own includes are left out, and their macros are left as they are written.
pub(super) struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The macros that Crushform's includes define.
    pub own_macros: HashSet<String>,
}

pub(super) fn preprocess(
    path: &str,
    code: &str,
    engine: &mut dyn Engine,
) -> Result<Preprocessed, ShaderError> {
    let built_in = [
        ("RENDERER_COMPATIBILITY", 0),
        ("RENDERER_MOBILE", 1),
        ("RENDERER_FORWARD_PLUS", 2),
        ("CURRENT_RENDERER", engine.renderer()),
    ];
    let define = |(name, number): (&str, u8)| {
        let (parameters, body) = (Vec::new(), tokens::split(&number.to_string()));
        (name.to_owned(), Macro { parameters, body })
    };
    let mut preprocessor = Preprocessor {
        engine,
        macros: built_in.into_iter().map(define).collect(),
        included: HashSet::new(),
        expanded: 0,
        result: Preprocessed {
            tokens: Vec::new(),
            own_macros: HashSet::new(),
        },
    };
    preprocessor.read(path, code, 0)?;
    Ok(preprocessor.result)
}

struct Macro {
    parameters: Vec<String>,
    body: Vec<Token>,
}

/// Where the lines of one `#if` stand.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// None has been taken so far.
    Waiting,
    Over,
}

struct Preprocessor<'a> {
    engine: &'a mut dyn Engine,
    macros: HashMap<String, Macro>,
    included: HashSet<String>,
    expanded: usize,
    result: Preprocessed,
}

impl Preprocessor<'_> {
    fn read(&mut self, path: &str, code: &str, depth: usize) -> Result<(), ShaderError> {
        let mut branches = Vec::new();
        for line in tokens::without_comments(code).lines() {
            let is_read = branches.last().is_none_or(|last| *last == Branch::Taken);
            let words = tokens::split(line);
            let (directive, rest) = match &words[..] {
                [hash, directive, rest @ ..] if hash.is("#") => (&*directive.text, rest),
                _ if is_read => {
                    let expanded = self.expand(words)?;
                    self.result.tokens.extend(expanded);
                    continue;
                }
                _ => continue,
            };
            let unclear = || ShaderError::Directive(line.trim().to_owned());
            match (directive, rest) {
                ("if" | "ifdef" | "ifndef", _) if !is_read => branches.push(Branch::Over),
                ("if" | "ifdef" | "ifndef", _) => {
                    branches.push(self.branch(directive, rest).ok_or_else(unclear)?);
                }
                ("elif" | "else", _) => {
                    let last = branches.last_mut().ok_or_else(unclear)?;
                    *last = match last {
                        Branch::Waiting => self.branch(directive, rest).ok_or_else(unclear)?,
                        _ => Branch::Over,
                    };
                }
                ("endif", _) => drop(branches.pop().ok_or_else(unclear)?),
                _ if !is_read => {}
                ("define", [name, rest @ ..]) => self.define(name, rest),
                ("undef", [name]) => drop(self.macros.remove(&name.text)),
                ("include", [file]) => self.include(path, file.text.trim_matches('"'), depth)?,
                ("pragma", _) => {}
                _ => return Err(unclear()),
            }
        }
        (branches.is_empty().then_some(())).ok_or(ShaderError::OpenCondition)
    }

    fn branch(&mut self, directive: &str, condition: &[Token]) -> Option<Branch> {
        let holds = match directive {
            "else" => true,
            "ifdef" => self.is_defined(condition.first()?),
            "ifndef" => !self.is_defined(condition.first()?),
            _ => self.evaluate(condition)?,
        };
        Some(if holds {
            Branch::Taken
        } else {
            Branch::Waiting
        })
    }

    fn is_defined(&self, name: &Token) -> bool {
        self.macros.contains_key(&name.text) || self.result.own_macros.contains(&name.text)
    }

    fn evaluate(&mut self, mut condition: &[Token]) -> Option<bool> {
        let mut plain = Vec::new();
        while let [first, rest @ ..] = condition {
            condition = rest;
            if !first.is("defined") {
                plain.push(first.clone());
                continue;
            }
            let name;
            (name, condition) = match rest {
                [open, name, _close, rest @ ..] if open.is("(") => (name, rest),
                _ => rest.split_first()?,
            };
            plain.extend(tokens::split(&self.is_defined(name).to_string()));
        }
        let expanded = self.expand(plain).ok()?;
        self.engine.holds(&tokens::join(&expanded))
    }

    fn define(&mut self, name: &Token, rest: &[Token]) {
        let has_parameters = rest
            .first()
            .is_some_and(|open| open.is("(") && !open.follows_space);
        let close = rest.iter().position(|token| token.is(")"));
        let (head, body) = rest.split_at(close.filter(|_| has_parameters).map_or(0, |at| at + 1));
        let names = head.iter().filter(|token| token.is_name());
        let definition = Macro {
            parameters: names.map(|token| token.text.clone()).collect(),
            body: body.to_vec(),
        };
        self.macros.insert(name.text.clone(), definition);
    }

    fn include(&mut self, includer: &str, file: &str, depth: usize) -> Result<(), ShaderError> {
        let found = self.engine.include(includer, file);
        let (path, code) = found
            .filter(|_| depth < DEEPEST_INCLUDE)
            .ok_or_else(|| ShaderError::Include(file.to_owned()))?;
        if !self.included.insert(path.clone()) {
            return Ok(());
        }
        let defined = code.lines().filter_map(|line| {
            let definition = line.strip_prefix("#define ")?;
            definition.split([' ', '(']).next()
        });
        let is_named_as_ours = path.rsplit('/').take(1).any(|it| it.starts_with("cf_"));
        if is_named_as_ours && defined.clone().any(|name| name.starts_with("CF_")) {
            self.result.own_macros.extend(defined.map(str::to_owned));
            return Ok(());
        }
        self.read(&path, &code, depth + 1)
    }

    fn expand(&mut self, mut waiting: Vec<Token>) -> Result<Vec<Token>, ShaderError> {
        let mut done = Vec::new();
        waiting.reverse();
        while let Some(token) = waiting.pop() {
            let Some(definition) = self.macros.get(&token.text) else {
                done.push(token);
                continue;
            };
            let broken = || ShaderError::Macro(token.text.clone());
            let arguments = take_arguments(&mut waiting, definition.parameters.len());
            let body = definition.with(&arguments.ok_or_else(broken)?);
            self.expanded += body.len() + 1;
            if self.expanded > MOST_EXPANDED {
                return Err(broken());
            }
            if let Some(next) = waiting.last_mut() {
                next.follows_space = true;
            }
            waiting.extend(body.into_iter().rev());
        }
        Ok(done)
    }
}

impl Macro {
    fn with(&self, arguments: &[Vec<Token>]) -> Vec<Token> {
        let mut result: Vec<Token> = Vec::new();
        let mut is_pasted = false;
        for token in &self.body {
            if token.is("#") {
                is_pasted = true;
                continue;
            }
            let parameter = self.parameters.iter().position(|name| token.is(name));
            let value = parameter.map_or(std::slice::from_ref(token), |at| &arguments[at]);
            let Some((first, rest)) = value.split_first() else {
                continue;
            };
            match result.last_mut() {
                Some(last) if is_pasted => last.text += &first.text,
                last => {
                    let follows_space = token.follows_space || last.is_none();
                    let text = first.text.clone();
                    result.push(Token {
                        text,
                        follows_space,
                    });
                }
            }
            result.extend_from_slice(rest);
            is_pasted = false;
        }
        result
    }
}

/// Takes `(a, b)` off the end of `waiting`, which is in reverse. `None` if there are not `count`.
fn take_arguments(waiting: &mut Vec<Token>, count: usize) -> Option<Vec<Vec<Token>>> {
    if count == 0 {
        return Some(Vec::new());
    }
    waiting.pop().filter(|open| open.is("("))?;
    let (mut arguments, mut depth) = (vec![Vec::new()], 0);
    loop {
        let token = waiting.pop()?;
        match &*token.text {
            ")" if depth == 0 => return (arguments.len() == count).then_some(arguments),
            "," if depth == 0 => arguments.push(Vec::new()),
            text => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                arguments.last_mut()?.push(token);
            }
        }
    }
}
