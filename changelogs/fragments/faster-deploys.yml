---
minor_changes:
  - >-
    A new release installs faster. Its Python files are compiled on up to eight cores instead of one, and the packages' own
    test suites are no longer compiled ahead of time. Existing releases are not changed.
