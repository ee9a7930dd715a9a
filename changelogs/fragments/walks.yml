---
minor_changes:
  - rollback - the summary names the release that the host went back to.
  - remove - the summary says that the releases were removed, and gives the option that also removes the GPU packages.
