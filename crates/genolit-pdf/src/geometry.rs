//! Rectangles and writing directions. Coordinates are in points, with y increasing downwards.

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn from_corners([x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn center(self) -> [f32; 2] {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Returns the common area. Its width or height is negative if there is none.
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn inflate(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub fn contains(self, [x, y]: [f32; 2]) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Returns the width that both cover, or the negated width of the gap between them.
    pub fn overlap_x(self, other: Self) -> f32 {
        self.intersect(other).width()
    }

    /// Returns the height that both cover, or the negated height of the gap between them.
    pub fn overlap_y(self, other: Self) -> f32 {
        self.intersect(other).height()
    }
}

/// The direction in which text runs on the displayed page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Right,
    Up,
    Left,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// Returns the direction of a baseline vector, or `None` if it is diagonal.
    pub fn from_vector(x: f64, y: f64) -> Option<Self> {
        const MAX_SLOPE: f64 = 0.1;
        if y.abs() <= MAX_SLOPE * x.abs() {
            Some(if x > 0.0 { Self::Right } else { Self::Left })
        } else if x.abs() <= MAX_SLOPE * y.abs() {
            Some(if y < 0.0 { Self::Up } else { Self::Down })
        } else {
            None
        }
    }

    /// Rotates a page position about the origin, so that text in this direction runs rightwards.
    pub fn rotate_point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        match self {
            Self::Right => [x, y],
            Self::Up => [-y, x],
            Self::Left => [-x, -y],
            Self::Down => [y, -x],
        }
    }

    pub fn rotate_rect(self, rect: Rect) -> Rect {
        let corners = [[rect.left, rect.top], [rect.right, rect.bottom]];
        let [first, second] = corners.map(|corner| self.rotate_point(corner));
        Rect::from_corners(first, second)
    }

    /// Returns the direction whose rotation undoes this one's.
    pub fn invert(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            horizontal => horizontal,
        }
    }
}

/// Returns the median of `values`, or `None` if there are none.
pub(crate) fn compute_median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// Returns the key with the largest total weight. A tie goes to the smallest key.
pub(crate) fn compute_mode<K: Ord + Copy>(
    items: impl IntoIterator<Item = (K, usize)>,
) -> Option<K> {
    let mut items: Vec<(K, usize)> = items.into_iter().collect();
    items.sort_unstable_by_key(|&(key, _)| std::cmp::Reverse(key));
    let groups = items.chunk_by(|left, right| left.0 == right.0);
    Some(groups.max_by_key(|group| group.iter().map(|(_, weight)| weight).sum::<usize>())?[0].0)
}
