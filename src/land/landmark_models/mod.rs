//! What stands at each kind of landmark: rock, water and stonework.

mod falls;
mod masses;
mod model;
mod rockwork;
mod ruin;
mod terraces;
mod walls;
