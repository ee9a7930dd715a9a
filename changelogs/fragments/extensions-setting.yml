---
minor_changes:
  - >-
    ``torchyard_extensions`` compiles more packages against the release's torch, once for each kind of host: ``torchaudio``,
    ``flash-attn``, ``causal-conv1d``, ``torch-scatter``, or one of your own from git, pip's index or a path. Adding one
    compiles only that one. It works with every method but ``container``; with ``prebuilt`` only the builder gets a toolkit.
  - The plan warns of a name in ``torchyard_packages`` that belongs in ``torchyard_extensions``.
