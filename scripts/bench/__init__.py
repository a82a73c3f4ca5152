"""The measurements in docs/measurements.md."""
