//! Tests of scoring and of annotator agreement.

mod annotators;
mod scores;
