//! Reads the operands of content stream operators.

use hayro_syntax::content::Instruction;
use hayro_syntax::object::Object;

/// Returns the first `N` numeric operands. A missing one is 0.
pub(super) fn read_numbers<const N: usize>(instruction: &Instruction<'_, '_>) -> [f64; N] {
    let mut numbers = instruction.operands().filter_map(|operand| match operand {
        Object::Number(number) => Some(number.as_f64()),
        _ => None,
    });
    std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
}
