---
minor_changes:
  - The manual has separate pages on verification (``docs/verification.md``), on repairing a host (``docs/repair.md``),
    and on the wheelhouse and updating (``docs/wheelhouse.md``).
