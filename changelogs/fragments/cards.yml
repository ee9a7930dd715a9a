---
minor_changes:
  - >-
    ``torchyard_inside: auto`` plans a host inside a container of another system where no stack fits its own, also on
    Fedora and Arch. A refusal that this would cure says so, and ``report.json`` names the system in ``plan.inside``.
  - >-
    ``torchyard_archs`` takes the names of cards, such as ``RX 580``, ``Radeon VII`` and ``V100``, and detection prints
    them. ``docs/cards.md`` lists the route that each card gets.
  - >-
    A Radeon 780M is compiled for its own target, gfx1103, and no longer runs under an override, where ROCm 7.13 or newer
    fits. An existing site keeps its build until ``torchyard_update``.
  - >-
    The plan for an RX 580 warns that ROCm 3.3 is unconfirmed on a current kernel, or that the card is known to compute
    wrongly on a newer ROCm.
