//! The renderer, checked through its public interface against geometry and against itself.

mod coverage;
mod damage;
mod extremes;
mod images;
mod random;
mod screen;
mod seams;
mod text;
