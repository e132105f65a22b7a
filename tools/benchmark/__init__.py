"""The app's speed, size and memory, beside ihatemoney's. See docs/performance.md."""
