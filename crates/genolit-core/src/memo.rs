use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// A cache, which is no part of its owner's value: a clone starts empty, and all are equal.
#[derive(Default)]
pub(crate) struct Memo<T>(pub(crate) T);

/// At most one value of each type, computed when first asked for.
#[derive(Default)]
pub(crate) struct ByType(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl ByType {
    pub(crate) fn get_or_insert_with<T: Any + Send + Sync>(
        &self,
        compute: impl FnOnce() -> T,
    ) -> Arc<T> {
        let values = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = values().iter().find_map(|value| Arc::clone(value).downcast().ok());
        // The lock is not held here, since `compute` may ask for another value.
        known.unwrap_or_else(|| {
            let value = Arc::new(compute());
            values().push(value.clone());
            value
        })
    }
}

impl<T: Default> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn computes_each_type_once() {
        let memo = ByType::default();
        let nested = memo.get_or_insert_with(|| u32::from(*memo.get_or_insert_with(|| 1_u8)) + 1);
        assert_eq!(*nested, 2);
        assert_eq!((*memo.get_or_insert_with(|| 7_u8), *memo.get_or_insert_with(|| 7_u32)), (1, 2));
    }
}
