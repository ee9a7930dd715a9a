---
minor_changes:
  - >-
    torch 2.0 and later compile faster, with gcc as well as clang, because the builder precompiles the large headers that many
    files share. A file that fails with them is compiled without. No key changes, so nothing is compiled again.
  - >-
    Builders can share their compiler cache through a directory or a server, named in ``source_build_shared_cache``. A second
    kind of host then compiles little more than its GPU code.
  - >-
    The plan estimates hours and disk from the builds in your wheelhouse, and says so. Where there is none, it says what it
    assumes. Manifests have the new fields ``disk_mb`` and ``continued``.
bugfixes:
  - The count of steps in the progress line no longer starts again from 1 while torchvision compiles.
