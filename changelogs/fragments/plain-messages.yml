---
minor_changes:
  - >-
    Many messages, some task names and the settings' descriptions are in plainer words. If a script of yours matches the text
    of a ``reason``, check it. Statuses, field names and the kinds of failure have not changed.
bugfixes:
  - >-
    With ``torchyard_fetch: controller``, the plan no longer warns that six and NCCL are not sent to the builder, because they
    are. It warns only of AOTriton, and only for a ROCm build that needs it.
