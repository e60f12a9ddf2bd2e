"""Rules about membership in a family, depth and the trichotomy."""
