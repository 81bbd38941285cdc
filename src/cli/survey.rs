//! Empty: its code is in `analysis/simulate/`. It goes with its line in `mod.rs`.
