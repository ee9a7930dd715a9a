---
minor_changes:
  - >-
    Verification computes with each shipped extension on every GPU and compares the result with a plain reference. For
    ``flash-attn`` and ``causal-conv1d`` it also compares the gradients.
