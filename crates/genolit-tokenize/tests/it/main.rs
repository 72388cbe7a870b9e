//! Tests of the public API. All texts here are invented.

mod normalization;
mod segmentation;
