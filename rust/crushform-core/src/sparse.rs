//! A value for each node, which takes no memory while every node has the default.

/// Two with the same values are equal, as long as whoever resets a node also calls [`Self::trim`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sparse<T> {
    count: usize,
    values: Vec<T>,
}

impl<T: Copy + Default + PartialEq> Sparse<T> {
    pub fn blank(count: usize) -> Self {
        Self {
            count,
            values: Vec::new(),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.values.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> T {
        self.values.get(node).copied().unwrap_or_default()
    }

    /// Every value, or none while it is blank.
    #[inline(always)]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every value. Call [`Self::trim`] afterwards.
    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [T] {
        if self.is_blank() {
            self.values = vec![T::default(); self.count];
        }
        &mut self.values
    }

    #[inline(always)]
    pub fn set(&mut self, node: usize, value: T) {
        if !self.is_blank() || value != T::default() {
            self.values_mut()[node] = value;
        }
    }

    #[inline(always)]
    pub fn update(&mut self, node: usize, change: impl FnOnce(&mut T)) {
        let mut value = self.get(node);
        change(&mut value);
        self.set(node, value);
    }

    /// Frees the memory if every node has the default again.
    pub fn trim(&mut self) {
        if self.values.chunks(64).all(are_default) {
            self.values = Vec::new();
        }
    }
}

/// It looks at every value, since a loop that never stops early is vectorised.
#[inline(always)]
pub(crate) fn are_default<T: Default + PartialEq>(values: &[T]) -> bool {
    (values.iter()).fold(true, |all, value| all & (*value == T::default()))
}
