//! Walks one script, and follows what each name holds as far as the stubs tell.

use full_moon::ast::{
    Block, Call, Expression, Field, FunctionArgs, FunctionBody, Index, LastStmt, Parameter, Prefix,
    Stmt, Suffix, TableConstructor, Var,
};
use full_moon::tokenizer::{TokenReference, TokenType};

use super::facts::{Argument, Facts, Word};
use super::hooks::Hooks;
use super::stubs::{Stubs, Type};
use crate::rules::Kind;

const LIBRARIES: [&str; 4] = ["math", "string", "table", "utf8"];

pub struct Walk<'a> {
    file: &'a str,
    stubs: &'a Stubs,
    hooks: &'a Hooks,
    facts: &'a mut Facts,
    /// Innermost last.
    locals: Vec<(String, Type)>,
}

fn word(token: &TokenReference) -> Option<Word> {
    let text = match token.token_type() {
        TokenType::Identifier { identifier } => identifier,
        TokenType::StringLiteral { literal, .. } if !literal.contains("\\u") => literal,
        _ => return None,
    };
    Some(Word { text: text.to_string(), offset: token.token().start_position().bytes() })
}

fn quoted(expression: &Expression) -> Option<Word> {
    if let Expression::String(token) = expression { word(token) } else { None }
}

/// Which could be the handle itself.
fn starts_with_a_variable(arguments: &FunctionArgs) -> bool {
    let FunctionArgs::Parentheses { arguments, .. } = arguments else { return false };
    matches!(arguments.iter().next(), Some(Expression::Var(_)))
}

impl<'a> Walk<'a> {
    pub fn new(file: &'a str, stubs: &'a Stubs, hooks: &'a Hooks, facts: &'a mut Facts) -> Self {
        Walk { file, stubs, hooks, facts, locals: Vec::new() }
    }

    pub fn block(&mut self, block: &Block) {
        self.scope([], block, None);
    }

    /// `until` sees the block's locals.
    fn scope<'t>(
        &mut self,
        names: impl IntoIterator<Item = (&'t TokenReference, Type)>,
        block: &Block,
        until: Option<&Expression>,
    ) {
        let outer = self.locals.len();
        self.declare(names);
        block.stmts().for_each(|statement| self.statement(statement));
        if let Some(LastStmt::Return(last)) = block.last_stmt() {
            self.all(last.returns());
        }
        self.all(until);
        self.locals.truncate(outer);
    }

    fn declare<'t>(&mut self, names: impl IntoIterator<Item = (&'t TokenReference, Type)>) {
        let named = names.into_iter().filter_map(|(name, own)| Some((word(name)?.text, own)));
        self.locals.extend(named);
    }

    fn statement(&mut self, statement: &Stmt) {
        let or_unknown =
            |known: Vec<Type>| known.into_iter().chain(std::iter::repeat(Type::Unknown));
        match statement {
            Stmt::Assignment(it) => {
                self.all(it.expressions());
                it.variables().iter().for_each(|variable| self.assign(variable));
            }
            Stmt::CompoundAssignment(it) => {
                _ = (self.variable(it.lhs()), self.expression(it.rhs()))
            }
            Stmt::LocalAssignment(it) => {
                let types = self.all(it.expressions());
                self.declare(it.names().iter().zip(or_unknown(types)));
            }
            Stmt::LocalFunction(it) => {
                self.declare([(it.name(), Type::Unknown)]);
                self.function(it.body(), None);
            }
            Stmt::FunctionDeclaration(it) => {
                let names = it.name().names().iter().filter_map(word);
                self.facts.assigned.extend(names.map(|name| name.text));
                self.facts
                    .own_methods
                    .extend(it.name().method_name().and_then(word).map(|it| it.text));
                self.facts.assigned.insert("self".into());
                self.function(it.body(), None);
            }
            Stmt::FunctionCall(it) => _ = self.chain(it.prefix(), &Vec::from_iter(it.suffixes())),
            Stmt::Do(it) => self.block(it.block()),
            Stmt::While(it) => _ = (self.expression(it.condition()), self.block(it.block())),
            Stmt::Repeat(it) => self.scope([], it.block(), Some(it.until())),
            Stmt::NumericFor(it) => {
                self.all([it.start(), it.end()].into_iter().chain(it.step()));
                self.scope([(it.index_variable(), Type::Unknown)], it.block(), None);
            }
            Stmt::GenericFor(it) => {
                let listed = self.all(it.expressions()).into_iter().next().unwrap_or_default();
                let types = vec![Type::Unknown, self.entry_of(&listed)];
                self.scope(it.names().iter().zip(or_unknown(types)), it.block(), None);
            }
            Stmt::If(it) => {
                let others =
                    it.else_if().into_iter().flatten().map(|it| (it.condition(), it.block()));
                for (condition, block) in [(it.condition(), it.block())].into_iter().chain(others) {
                    self.expression(condition);
                    self.block(block);
                }
                it.else_block().into_iter().for_each(|block| self.block(block));
            }
            Stmt::TypeDeclaration(_) | Stmt::ExportedTypeDeclaration(_) => {}
            _ => self.facts.has_unseen_names = true,
        }
    }

    fn assign(&mut self, variable: &Var) {
        let last = match variable {
            Var::Name(name) => word(name).inspect(|name| {
                let own = self.locals.iter_mut().rfind(|(own, _)| *own == name.text);
                own.into_iter().for_each(|(_, own)| *own = Type::Unknown);
            }),
            Var::Expression(it) => match (self.variable(variable), it.suffixes().last()) {
                (_, Some(Suffix::Index(Index::Dot { name, .. }))) => word(name),
                _ => None,
            },
            _ => None,
        };
        self.facts.assigned.extend(last.map(|name| name.text));
    }

    fn function(&mut self, body: &FunctionBody, key: Option<&str>) {
        let line = body.parameters_parentheses().tokens().0.token().start_position().line();
        let is_alone = self.facts.function_lines.insert(line);
        let mut types = match key {
            None if !is_alone => Vec::new(),
            _ => self.hooks.parameters(self.file, line, key),
        };
        types.resize(body.parameters().len(), Type::Unknown);
        let names = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(name),
            _ => None,
        });
        self.scope(names.zip(types), body.block(), None);
    }

    fn all<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) -> Vec<Type> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    fn expression(&mut self, expression: &Expression) -> Type {
        match expression {
            Expression::Var(variable) => return self.variable(variable),
            Expression::FunctionCall(it) => {
                return self.chain(it.prefix(), &Vec::from_iter(it.suffixes()));
            }
            Expression::Parentheses { expression, .. } => return self.expression(expression),
            Expression::BinaryOperator { lhs, rhs, .. } => _ = self.all([&**lhs, &**rhs]),
            Expression::UnaryOperator { expression, .. }
            | Expression::TypeAssertion { expression, .. } => _ = self.expression(expression),
            Expression::Function(it) => self.function(it.body(), None),
            Expression::TableConstructor(table) => _ = self.table(table, &Type::Unknown),
            Expression::InterpolatedString(it) => _ = self.all(it.expressions()),
            Expression::IfExpression(it) => {
                _ = self.all([it.condition(), it.if_expression(), it.else_expression()])
            }
            _ => {}
        }
        Type::Unknown
    }

    /// Returns its keys, if all can be read.
    fn table(&mut self, table: &TableConstructor, expected: &Type) -> Option<Vec<String>> {
        let noun = self.stubs.members(expected).map(|(noun, _)| noun);
        let keys = table.fields().iter().map(|field| {
            let (key, value, own) = match field {
                Field::NameKey { key, value, .. } => {
                    (word(key), &**value, self.member(expected, key))
                }
                Field::ExpressionKey { key, value, .. } => {
                    ((self.expression(key), quoted(key)).1, &**value, Type::Unknown)
                }
                Field::NoKey(value) => (None, value, self.entry_of(expected)),
                _ => return None,
            };
            let key = key.map(|key| key.text);
            let kind = match (noun, key.as_deref()) {
                (Some("Button"), Some("command")) => Some(Kind::Command),
                (Some("SpawnOptions"), Some("creature")) => Some(Kind::Creature),
                _ => None,
            };
            self.facts.named.extend(kind.zip(quoted(value)));
            match value {
                Expression::Function(it) => self.function(it.body(), key.as_deref()),
                Expression::TableConstructor(inner) => _ = self.table(inner, &own),
                other => _ = self.expression(other),
            }
            key
        });
        Vec::from_iter(keys).into_iter().collect()
    }

    fn variable(&mut self, variable: &Var) -> Type {
        match variable {
            Var::Name(name) => self.name(name),
            Var::Expression(it) => self.chain(it.prefix(), &Vec::from_iter(it.suffixes())),
            _ => Type::Unknown,
        }
    }

    fn name(&mut self, name: &TokenReference) -> Type {
        let Some(name) = word(name) else { return Type::Unknown };
        if let Some((_, local)) = self.locals.iter().rfind(|(own, _)| *own == name.text) {
            return local.clone();
        }
        let global = match name.text.as_str() {
            "game" => Type::Named("Game"),
            "settings" => Type::Named("settings"),
            "ipairs" | "pairs" => Type::Named("pairs"),
            other => {
                LIBRARIES.into_iter().find(|it| *it == other).map_or(Type::Unknown, Type::Named)
            }
        };
        self.facts.globals.push(name);
        global
    }

    fn entry_of(&self, list: &Type) -> Type {
        match self.stubs.forms(list).as_slice() {
            [Type::List(entry), ..] => Type::clone(entry),
            _ => Type::Unknown,
        }
    }

    fn chain(&mut self, prefix: &Prefix, suffixes: &[&Suffix]) -> Type {
        let mut own = match prefix {
            Prefix::Name(name) => self.name(name),
            Prefix::Expression(expression) => self.expression(expression),
            _ => Type::Unknown,
        };
        let mut last_name = None;
        for suffix in suffixes {
            let dotted = last_name.take();
            own = match suffix {
                Suffix::Index(Index::Dot { name, .. }) => {
                    last_name = word(name).map(|name| (name, matches!(own, Type::Named("Game"))));
                    self.member(&own, name)
                }
                Suffix::Index(Index::Brackets { expression, .. }) => {
                    (self.expression(expression), self.entry_of(&own)).1
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => match dotted {
                    Some((name, true)) => self.call(&own, Some(name), arguments),
                    other => {
                        let is_slip = self.is_method(&own) && !starts_with_a_variable(arguments);
                        self.facts.dotted.extend(other.filter(|_| is_slip).map(|(name, _)| name));
                        self.call(&own, None, arguments)
                    }
                },
                Suffix::Call(Call::MethodCall(it)) => {
                    let method = self.member(&own, it.name());
                    self.call(&method, word(it.name()), it.args())
                }
                _ => Type::Unknown,
            };
        }
        own
    }

    fn is_method(&self, function: &Type) -> bool {
        let signature = self.stubs.signature(function);
        signature.is_some_and(|it| it.parameters.first().is_some_and(|(name, _)| *name == "self"))
    }

    fn member(&mut self, of: &Type, name: &TokenReference) -> Type {
        let Some(name) = word(name) else { return Type::Unknown };
        let found = self.stubs.under(of, &name.text);
        if matches!(of, Type::Named("settings")) {
            self.facts.settings.push(name);
        } else if let Type::Named(library) = of
            && LIBRARIES.contains(library)
        {
            self.facts.standard.push((library, name));
        } else if let Some((noun, members)) = self.stubs.members(of)
            && !members.iter().any(|members| members.contains_key(&name.text))
        {
            self.facts.missing.push((name, noun, members));
        }
        found
    }

    /// `name` is that of a method, or of a function of `game`.
    fn call(&mut self, function: &Type, name: Option<Word>, arguments: &FunctionArgs) -> Type {
        let mut first_type = Type::Unknown;
        let (signature, skipped) =
            (self.stubs.signature(function), usize::from(self.is_method(function)));
        let expected = |at: usize| {
            let known = signature.as_ref().filter(|_| name.is_some());
            known
                .and_then(|it| Some(it.parameters.get(at + skipped)?.1.clone()))
                .unwrap_or_default()
        };
        let of_table = |keys: Option<_>| keys.map_or(Argument::Unknown, Argument::Table);
        let arguments = match arguments {
            FunctionArgs::Parentheses { arguments, .. } => {
                let each = arguments.iter().enumerate().map(|(at, argument)| match argument {
                    Expression::TableConstructor(table) => {
                        of_table(self.table(table, &expected(at)))
                    }
                    _ if let Some(text) = quoted(argument) => Argument::Text(text),
                    _ => {
                        let own = self.expression(argument);
                        let members = self.stubs.members(&own).filter(|(noun, _)| *noun == "args");
                        if at == 0 {
                            first_type = own;
                        }
                        members
                            .map_or(Argument::Unknown, |(_, members)| Argument::Arguments(members))
                    }
                });
                each.collect()
            }
            FunctionArgs::String(text) => {
                vec![word(text).map_or(Argument::Unknown, Argument::Text)]
            }
            FunctionArgs::TableConstructor(table) => {
                vec![of_table(self.table(table, &expected(0)))]
            }
            _ => Vec::new(),
        };
        self.facts.calls.extend(name.map(|name| (name.text, arguments)));
        match function {
            Type::Named("pairs") => first_type,
            _ => self.stubs.signature(function).map(|it| it.result.clone()).unwrap_or_default(),
        }
    }
}
