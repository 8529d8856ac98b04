//! The engine of VPlan Explorer.
