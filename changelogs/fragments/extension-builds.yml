---
minor_changes:
  - >-
    An extension's source can be a source distribution on pip's index. Its version and checksum are recorded like a
    commit, and none of its code runs before the build.
  - >-
    An extension is compiled only for the planned GPUs, also where its ``setup.py`` lists more, and its pin of an older
    C++ standard is raised where torch needs that. Neither its build nor its requirements can replace torch or Triton.
