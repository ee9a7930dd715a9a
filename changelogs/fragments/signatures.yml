---
minor_changes:
  - >-
    With ``torchyard_signing_key``, the controller signs each new entry of the wheelhouse with an SSH key. With
    ``torchyard_trusted_keys``, an entry that none of those keys has signed is refused. ``docs/signatures.md`` shows how to
    sign the entries that you already have.
  - >-
    Earlier reports are kept in ``history/`` beside the newest, 30 of each playbook unless ``torchyard_keep_reports`` says
    otherwise.
