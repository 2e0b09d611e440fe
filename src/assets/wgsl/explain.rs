//! Puts naga's validation errors, which speak of its own handles and types, in WGSL's words.

use std::error::Error;

use naga::common::wgsl::{TryToWgsl, TypeContext};
use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::valid::{CallError, EntryPointError, ExpressionError, FunctionError, ValidationError};
use naga::{BinaryOperator, Expression, Function, Handle, Module, Span, WithSpan};

type Labels = Vec<(Span, String)>;

/// The message, and the places to mark, the main one first.
pub fn validation_error(module: &Module, error: &WithSpan<ValidationError>) -> (String, Labels) {
    let failed = match error.as_inner() {
        ValidationError::Function { handle, source, .. } => {
            Some((&module.functions[*handle], source))
        }
        ValidationError::EntryPoint { name, source: EntryPointError::Function(source), .. } => {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name);
            entry.map(|entry| (&entry.function, source))
        }
        _ => None,
    };
    let explained = failed.and_then(|(function, source)| Body { module, function }.explain(source));
    let (message, mut labels) = explained.unwrap_or_else(|| (innermost_cause(error), Vec::new()));
    // naga lists its spans from the outside in.
    if labels.iter().all(|(span, _)| !span.is_defined()) {
        labels = error.spans().last().map(|(span, _)| (*span, String::new())).into_iter().collect();
    }
    (message, labels)
}

pub fn is_forbidden_in_stage(error: &WithSpan<ValidationError>) -> bool {
    matches!(
        error.as_inner(),
        ValidationError::EntryPoint { source: EntryPointError::ForbiddenStageOperations, .. }
    )
}

/// One of naga's messages or labels, without its own turns of phrase.
pub fn in_plain_words(text: &str) -> String {
    let text = text
        .replace("found \"\"", "found the end of the file; is a `}` missing?")
        .replace(
            "Unexpected runtime-expression",
            "a `const` cannot change as the game runs; work it out in a function",
        )
        .replace("see msg", "");
    with_short_types(&text)
}

/// `vec3f`, as people write it, for `vec3<f32>`.
pub fn with_short_types(text: &str) -> String {
    let mut text = text.replace("{AbstractFloat}", "f32").replace("{AbstractInt}", "i32");
    for size in 2..=4 {
        for kind in ['f', 'i', 'u'] {
            text = text.replace(&format!("{size}<{kind}32>"), &format!("{size}{kind}"));
        }
    }
    text
}

/// Without the numbers in brackets by which naga knows expressions.
fn innermost_cause(error: &WithSpan<ValidationError>) -> String {
    let causes =
        std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
    let cause = causes.last().map_or_default(|cause| cause.to_string());
    let words: Vec<&str> = cause.split(' ').filter(|word| !word.starts_with('[')).collect();
    words.join(" ")
}

struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Body<'_> {
    fn explain(&self, error: &FunctionError) -> Option<(String, Labels)> {
        let name_of = |ty| self.module.to_ctx().type_to_string(ty);
        let (message, at) = match error {
            FunctionError::Expression { handle, source } => {
                (self.explain_expression(*handle, source)?, *handle)
            }
            FunctionError::InvalidReturnType { expression: Some(given), expected_ty } => {
                let found = self.type_of(*given)?;
                let expected =
                    expected_ty.map_or("nothing".to_owned(), |ty| format!("`{}`", name_of(ty)));
                (format!("the function returns {expected}, but this is `{found}`"), *given)
            }
            FunctionError::InvalidReturnType { expression: None, expected_ty: Some(expected) } => {
                let message =
                    format!("the function must return `{}` on every path", name_of(*expected));
                return Some((message, Vec::new()));
            }
            FunctionError::InvalidIfType(condition) => (
                format!("a condition is `bool`, but this is `{}`", self.type_of(*condition)?),
                *condition,
            ),
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let pointer = self.type_of(*pointer)?;
                let held = pointer.split_once(", ")?.1.strip_suffix('>')?;
                (format!("cannot store `{}` in `{held}`", self.type_of(*value)?), *value)
            }
            FunctionError::InvalidCall { function, error } => {
                let name = self.module.functions[*function].name.as_deref()?;
                match error {
                    CallError::ArgumentType { required, seen_expression, .. } => {
                        let (expected, found) =
                            (name_of(*required), self.type_of(*seen_expression)?);
                        (
                            format!("`{name}` takes `{expected}` here, but this is `{found}`"),
                            *seen_expression,
                        )
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some((message, vec![(self.function.expressions.get_span(at), String::new())]))
    }

    fn explain_expression(
        &self,
        at: Handle<Expression>,
        error: &ExpressionError,
    ) -> Option<String> {
        let types = |values: &[Handle<Expression>]| {
            let names: Option<Vec<String>> =
                values.iter().map(|&value| self.type_of(value)).collect();
            Some(names?.join(", "))
        };
        Some(match (&self.function.expressions[at], error) {
            (_, ExpressionError::DivideByZero | ExpressionError::ShiftAmountTooLarge { .. }) => {
                return None;
            }
            (&Expression::Binary { op, left, right }, _) => {
                let (left, right) = (self.type_of(left)?, self.type_of(right)?);
                format!("`{}` cannot be applied to `{left}` and `{right}`", symbol(op))
            }
            (&Expression::Unary { expr, .. }, _) => {
                format!("this operator cannot be applied to `{}`", self.type_of(expr)?)
            }
            (&Expression::Math { fun, arg, arg1, arg2, arg3 }, _) => {
                let arguments: Vec<_> =
                    [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect();
                format!("`{}` does not take `({})`", fun.try_to_wgsl()?, types(&arguments)?)
            }
            (&Expression::Select { condition, accept, reject }, _) => {
                format!("`select` does not take `({})`", types(&[reject, accept, condition])?)
            }
            (Expression::Compose { ty, components }, _) => {
                let whole = self.module.to_ctx().type_to_string(*ty);
                format!("`{whole}` cannot be made of `({})`", types(components)?)
            }
            (&Expression::Swizzle { vector: whole, .. }, _)
            | (&Expression::AccessIndex { base: whole, .. }, _) => {
                format!("`{}` has no such component", self.type_of(whole)?)
            }
            _ => return None,
        })
    }

    fn type_of(&self, expression: Handle<Expression>) -> Option<String> {
        let Function { local_variables, arguments, expressions, .. } = self.function;
        let context = ResolveContext::with_locals(self.module, local_variables, arguments);
        let mut types = Typifier::new();
        types.grow(expression, expressions, &context).ok()?;
        Some(self.module.to_ctx().type_resolution_to_string(&types[expression]))
    }
}

fn symbol(operator: BinaryOperator) -> &'static str {
    match operator {
        BinaryOperator::Add => "+",
        BinaryOperator::Subtract => "-",
        BinaryOperator::Multiply => "*",
        BinaryOperator::Divide => "/",
        BinaryOperator::Modulo => "%",
        BinaryOperator::Equal => "==",
        BinaryOperator::NotEqual => "!=",
        BinaryOperator::Less => "<",
        BinaryOperator::LessEqual => "<=",
        BinaryOperator::Greater => ">",
        BinaryOperator::GreaterEqual => ">=",
        BinaryOperator::And => "&",
        BinaryOperator::ExclusiveOr => "^",
        BinaryOperator::InclusiveOr => "|",
        BinaryOperator::LogicalAnd => "&&",
        BinaryOperator::LogicalOr => "||",
        BinaryOperator::ShiftLeft => "<<",
        BinaryOperator::ShiftRight => ">>",
    }
}
